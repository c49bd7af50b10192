"""The second half of an operator's call: launching the kernel as the host code has planned."""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from ascend_core.compiler.searching import first_match
from ascend_core.compiler.sources import Pairs
from ascend_core.findings import SEVERITIES, Finding, KernelError, error, fatal
from ascend_core.host.agreement import layouts_disagree
from ascend_core.host.binding import BoundKernel
from ascend_core.host.contexts import Tensor
from ascend_core.host.plan import Plan
from ascend_core.host.process import HostError
from ascend_core.host.types import DATA_TYPES
from ascend_core.isa.vocabulary import Array
from ascend_core.machine.arguments import output, pass_arguments
from ascend_core.machine.memory import GlobalArray, poisoned
from ascend_core.machine.sandbox import Sandbox
from ascend_core.run import Run


@dataclass(eq=False)
class OperatorRun(Run):
    """A run, with its outputs and with what the host code decided."""

    outputs: list[Array] = field(repr=False, kw_only=True)
    tiling: dict[str, Any] = field(kw_only=True)  # by field; a nested one is "outer.inner"
    block_dim: int = field(kw_only=True)
    tiling_key: int = field(kw_only=True)
    template_arguments: dict[str, str] = field(kw_only=True)
    workspace_bytes: int = field(kw_only=True)


@dataclass
class PreparedCall:
    plan: Plan
    kernel: BoundKernel
    template_arguments: dict[str, str]
    host_sources: Pairs
    findings: list[Finding]  # of the host code, so far
    stdout: str

    def launch(self, values: bool, accesses: bool) -> OperatorRun:
        plan = self.plan
        run, findings = self._run_kernel(values, accesses)
        findings = sorted(self.findings + findings, key=lambda one: SEVERITIES.index(one.severity))
        if run is None:
            raise HostError(findings, self.stdout, [])
        whole: dict[str, Any] = {each.name: getattr(run, each.name) for each in fields(run)}
        whole["findings"], whole["stdout"] = findings, self.stdout + run.stdout
        whole["sources"] = run.sources | dict(self.host_sources)
        run = OperatorRun(
            **whole,
            outputs=[tensor.array for tensor in plan.outputs if tensor.array is not None],
            tiling=plan.tiling_values(),
            block_dim=plan.block_dim,
            tiling_key=plan.tiling_key,
            template_arguments=self.template_arguments,
            workspace_bytes=plan.workspace_bytes,
        )
        if any(finding.severity == "error" for finding in findings):
            raise HostError(findings, run.stdout, [run])
        return run

    def _run_kernel(self, values: bool, accesses: bool) -> tuple[Run | None, list[Finding]]:
        plan, kernel = self.plan, self.kernel
        outputs = [self._output(tensor) for tensor in plan.outputs]
        workspace = poisoned((plan.user_workspace_bytes,), np.dtype(np.uint8))
        arguments = [*map(self._input, plan.inputs), *outputs, workspace, plan.tiling_data]
        arrays: list[GlobalArray] = []

        def place(sandbox: Sandbox) -> list[GlobalArray]:
            if any(type_name != "pointer" for type_name, _ in sandbox.signature()):
                raise fatal("compile", sandbox.entry.site, "entry_not_pointers")
            arrays[:] = pass_arguments(sandbox, arguments, kernel.limits)
            for region in arrays:
                region.is_fresh = region.array is workspace
            return arrays

        run: Run | None
        try:
            settings = (plan.block_dim, plan.chip, values, plan.tiling_key, accesses)
            run = kernel.launch_with(place, *settings)
            findings = run.findings
        except KernelError as stop:
            run, findings = stop.run, stop.findings
        kernel_side = arrays[-1].layout if arrays else None
        if kernel_side and not plan.tiling_data:
            return run, [error("bad-argument", plan.site("layout"), "tiling_not_saved")]
        return run, [*layouts_disagree(plan, kernel_side), *findings]

    def _input(self, tensor: Tensor) -> Array | None:
        """A copy, so that the caller's is never changed. An output of its name is that copy."""
        for result in self.plan.outputs:
            if result.node.name == tensor.node.name:
                return result.array
        return None if tensor.array is None else tensor.array.copy()

    def _output(self, tensor: Tensor) -> object:
        dtype, is_given = DATA_TYPES[tensor.type_code].dtype, tensor.array is not None
        assert tensor.shape is not None and dtype is not None  # make_plan has seen to both
        if tensor.array is None:
            tensor.array = poisoned(tensor.shape, dtype)
        for source in self.plan.inputs:
            if source.node.name == tensor.node.name and source.shape == tensor.shape:
                tensor.array[...] = source.array
                return tensor.array
        if self.plan.needs_atomic and "InitValue" in tensor.node.settings:
            tensor.array[...] = np.array(tensor.node.value("InitValue")).astype(dtype)
            return tensor.array
        # A kernel that adds to its output counts on what the caller has put there.
        if is_given and first_match(dict(self.kernel.sources), r"\bSetAtomic(Add|Max|Min)\b"):
            return tensor.array
        return output(tensor.array)
