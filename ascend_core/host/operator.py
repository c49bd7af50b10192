"""Operator projects: op_host decides how to launch, and op_kernel is launched."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import numpy as np

from ascend_core.chips import CHIPS, DEFAULT_CHIP, Chip, find_chip
from ascend_core.compiler.build import compile_limits, survey
from ascend_core.compiler.searching import (
    ENTRY,
    OPERATOR,
    choose_main,
    files_with,
    first_match,
    outermost,
)
from ascend_core.compiler.sources import (
    UNIT_SUFFIXES,
    Files,
    Pairs,
    Source,
    open_source,
    with_headers,
)
from ascend_core.findings import Site, fatal
from ascend_core.host import agreement, binding, libc, platform
from ascend_core.host.build import build_host, check_count, host_unit
from ascend_core.host.call import OperatorRun, PreparedCall
from ascend_core.host.definition import (
    AttributeSpec,
    Registry,
    TensorSpec,
    attribute_spec,
    combinations,
    tensor_spec,
    tensors_of,
)
from ascend_core.host.files import Folder
from ascend_core.host.plan import Plan, make_plan
from ascend_core.host.process import HostModule, Process, open_process
from ascend_core.host.template_keys import TemplateKeys
from ascend_core.host.types import DATA_TYPES
from ascend_core.isa.vocabulary import Array
from ascend_core.kernel import macros_from
from ascend_core.limits import DEFAULT_LIMITS, Limits

HOST_CODE = rf"{OPERATOR}|\bgert::|\bnamespace\s+optiling\b"
_CALLERS = re.compile(r"(^|/)(op_api|framework|examples?|tests?|ut|demo)/")


@dataclass(frozen=True)
class Operator:
    name: str
    inputs: tuple[TensorSpec, ...]
    outputs: tuple[TensorSpec, ...]
    attrs: tuple[AttributeSpec, ...]
    combinations: tuple[tuple[str, ...], ...]  # each has a type for every input, then every output
    chips: tuple[str, ...]  # those that AddConfig names
    host: HostModule = field(repr=False)
    host_sources: Pairs = field(repr=False)
    kernel: binding.BoundKernel = field(repr=False)
    has_siblings: bool = field(repr=False)  # the project defines other operators too

    def run(
        self,
        *inputs: Array | None,
        attrs: Mapping[str, object] | None = None,
        outputs: Sequence[Array] | None = None,
        chip: str | Chip = DEFAULT_CHIP,
        values: bool = True,
        accesses: bool = False,
    ) -> OperatorRun:
        """Run the host code on these inputs, and then the kernel. None leaves an input out.

        `outputs` are arrays to fill, in place of those that InferShape and InferDataType describe.
        `values` and `accesses` are as for Kernel.launch. Raises KernelError on any error.
        """
        for array in (*inputs, *(outputs or ())):
            if not (array is None or isinstance(array, np.ndarray)):
                raise TypeError(f"A tensor must be a NumPy array, not {type(array).__name__}.")
        return self.prepare(inputs, attrs or {}, outputs, find_chip(chip)).launch(values, accesses)

    def prepare(
        self,
        inputs: Sequence[Array | None],
        attrs: Mapping[str, object],
        outputs: Sequence[Array] | None,
        chip: Chip,
    ) -> PreparedCall:
        """The first half of `run`: the host code."""
        templates = TemplateKeys(self.name if self.has_siblings else None)
        with _started(self.host, self.kernel.limits, chip, templates) as (process, registry):
            plan = make_plan(process, registry.operator(self.name), chip, inputs, attrs, outputs)
            kernel, arguments = self._bind(plan, registry, templates)
            for finding in agreement.unset_fields(plan, self.host_sources, kernel.sources):
                process.report.add(finding)
        said = (process.findings(), process.stdout)
        return PreparedCall(plan, kernel, arguments, self.host_sources, *said)

    def _bind(
        self, plan: Plan, registry: Registry, templates: TemplateKeys
    ) -> tuple[binding.BoundKernel, dict[str, str]]:
        """The kernel as CANN would build it for this call, and its template arguments."""
        kernel = replace(
            self.kernel,
            defines=(*binding.build_macros(plan, self.kernel.sources), *self.kernel.defines),
            prelude=binding.tiling_structs(registry.tiling_structs, plan),
        )
        found = survey(kernel.unit(plan.chip), compile_limits(kernel.limits))
        entry = binding.choose_entry(found, plan)
        if entry is None:
            return kernel, {}  # compiling it will say what is wrong
        for finding in agreement.check_entry(entry, found, plan):
            registry.process.report.add(finding)
        if not entry.is_template:
            return replace(kernel, entry=entry.name), {}
        if not templates.arguments:
            raise fatal("compile", entry.site, "no_template_keys")
        chosen = templates.instance(plan.site("TilingKey"), plan.tiling_key)
        (_, first), others = chosen.variants[0], chosen.variants[1:]
        kernel = replace(kernel, variants=others, kernel_type=chosen.kernel_type)
        return replace(kernel, entry=entry.name + first), chosen.arguments


@contextmanager
def _started(
    host: HostModule, limits: Limits, chip: Chip, templates: TemplateKeys
) -> Iterator[tuple[Process, Registry]]:
    """The host code, once its global objects have registered themselves."""
    with open_process(host, limits) as process:
        registry = Registry(process)
        process.handlers |= libc.handlers(process, Folder(process, {}))
        process.handlers |= platform.handlers(chip, process.report)
        process.handlers |= registry.handlers() | templates.handlers()
        try:
            process.enter("asc_start")
            yield process, registry
        except libc.ExitError:
            raise fatal("crash", process.site, "crash_host_trap") from None


def load_operator(
    path: Source,
    *,
    name: str | None = None,
    defines: Mapping[str, object] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Operator:
    """Compile a project's host code and read its definition, or raise KernelError.

    `name` picks one of several operators. The kernel is compiled by the first run with each set
    of data types, as they are among its macros.
    """
    files, macros = _without_callers(open_source(path, limits)[0]), macros_from(defines)
    mains = check_count(_host_files(files))
    units = tuple(host_unit(tuple(with_headers(files, m, limits).items()), macros) for m in mains)
    sources = dict(pair for unit in units for pair in unit.sources)
    site = first_match(sources, OPERATOR) or Site(mains[0], 1)
    host = HostModule(build_host(units, False, compile_limits(limits)).code, site)

    with _started(host, limits, find_chip(DEFAULT_CHIP), TemplateKeys(None)) as (_, registry):
        definition = registry.operator(name)
        rows = [[code for code, _ in row] for row in combinations(definition)]
        tensors = [
            tensor_spec(tensor, [row[index] for row in rows])
            for index, tensor in enumerate(tensors_of(definition))
        ]
        attributes = tuple(map(attribute_spec, definition.parts("Attr")))
    first_output, socs = len(definition.parts("Input")), definition.parts("AddConfig")
    kernel_sources = with_headers(files, _kernel_file(files, definition.name), limits)
    return Operator(
        name=definition.name,
        inputs=tuple(tensors[:first_output]),
        outputs=tuple(tensors[first_output:]),
        attrs=attributes,
        combinations=tuple(
            dict.fromkeys(tuple(DATA_TYPES[code].type_name for code in row) for row in rows)
        ),
        chips=tuple(
            chip.name
            for chip in CHIPS.values()
            if platform.SOC_NAMES[chip.architecture] in [soc.name for soc in socs]
        ),
        host=host,
        host_sources=tuple(sources.items()),
        kernel=binding.BoundKernel(tuple(kernel_sources.items()), macros, None, limits),
        has_siblings=sum(bool(node.children) for node in registry.nodes[0].children) > 1,
    )


def _host_files(files: Files) -> list[str]:
    """What is in op_host; and outside it, whatever uses the host's API."""
    using = set(files_with(files, HOST_CODE))
    units = [name for name in files if name.endswith(UNIT_SUFFIXES) and "op_kernel/" not in name]
    mains = sorted(name for name in units if "op_host/" in name or name in using)
    if not files_with(files, OPERATOR) or not mains:
        raise fatal("compile", Site(next(iter(files), ""), 1), "no_operator")
    return mains


def _kernel_file(files: Files, operator: str) -> str:
    named = outermost(files, rf"{ENTRY}[^;{{]{{0,500}}\b{binding.snake_case(operator)}\s*\(")
    found = named or outermost(files, ENTRY)
    found = [name for name in found if "op_kernel/" in name] or found
    return choose_main(files, found, None, "no_entry")


def _without_callers(files: Files) -> Files:
    """Without tests, examples and framework plugins, unless the whole project lies in one."""
    defining = files_with(files, OPERATOR)
    top = posixpath.commonpath(defining).partition("op_host")[0] if defining else ""
    return {n: data for n, data in files.items() if not _CALLERS.search(n.removeprefix(top))}
