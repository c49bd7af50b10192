"""Lets a project's test program call its operator, in the two steps of aclnn."""

import math
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from ascend_core.chips import Chip
from ascend_core.compiler.searching import code_of, files_with
from ascend_core.compiler.sources import INCLUDE, Files, decode, with_headers
from ascend_core.findings import Site, fatal
from ascend_core.host.binding import snake_case
from ascend_core.host.call import PreparedCall
from ascend_core.host.definition import TensorSpec
from ascend_core.host.device import Device
from ascend_core.host.launches import run_on_stream
from ascend_core.host.operator import Operator, load_operator
from ascend_core.host.process import Handler, HostError
from ascend_core.host.types import DATA_TYPES
from ascend_core.isa.vocabulary import Array
from ascend_core.limits import Limits

MOST_HANDLES = 10_000
_REGISTERED = r"\bOP_ADD\s*\(\s*(\w+)"


def header_name(operator: str) -> str:
    return f"aclnn_{snake_case(operator)}.h"


def results_of(operator: Operator) -> list[TensorSpec]:
    """The outputs that aclnn takes. One that has an input's name is passed only as that input."""
    inputs = [spec.name for spec in operator.inputs]
    return [spec for spec in operator.outputs if spec.name not in inputs]


def called_operators(
    files: Files, main: str, defines: Mapping[str, object] | None, limits: Limits
) -> list[Operator]:
    """Those of the files' operators whose aclnn header the program includes."""
    texts = with_headers(files, main, limits).values()
    included = {posixpath.basename(name) for text in texts for name in INCLUDE.findall(text)}
    code = "\n".join(code_of(decode(name, files[name])) for name in files_with(files, _REGISTERED))
    names = [name for name in re.findall(_REGISTERED, code) if header_name(name) in included]
    return [load_operator(files, name=name, defines=defines, limits=limits) for name in names]


@dataclass
class Aclnn:
    device: Device
    operators: list[Operator]
    chip: Chip
    accesses: bool
    objects: dict[int, Any] = field(default_factory=dict)  # by handle

    def handlers(self) -> dict[str, Handler]:
        return {
            "aclCreateTensor": self._create_tensor,
            "aclCreateScalar": self._create_scalar,
            "create array": self._keep,
            "destroy": self._destroy,
            "prepare operator": self._prepare,
            "launch operator": self._launch,
        }

    def _keep(self, site: Site, thing: object) -> int:
        if len(self.objects) >= MOST_HANDLES:
            raise fatal("limit", site, "handles_limit", most=MOST_HANDLES)
        self.objects[handle := next(self.device.streams.handles)] = thing
        return handle

    def _destroy(self, site: Site, handle: int) -> None:
        self.objects.pop(handle, None)

    def _get(self, site: Site, handle: int, name: str) -> Any:
        if handle not in self.objects:
            raise fatal("bad-argument", site, "bad_handle", name=name)
        return self.objects[handle]

    def _dtype(self, site: Site, code: int) -> np.dtype[Any]:
        if (dtype := DATA_TYPES[code].dtype) is None:
            raise fatal("unsupported", site, "host_lacks", name=f"ACL_{DATA_TYPES[code].name}")
        return dtype

    def _create_tensor(
        self, site: Site, shape: list[int], code: int, strides: list[int], offset: int, data: int
    ) -> int:
        """A view of device memory, and so always up to date."""
        dtype = self._dtype(site, code)
        if min([offset, *shape, *strides]) < 0:
            raise fatal("bad-argument", site, "bad_shape", name="aclTensor", shape=shape)
        if data < self.device.process.device_base:
            raise fatal("bad-argument", site, "tensor_on_host")
        strides = strides or [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
        last = sum((size - 1) * stride for size, stride in zip(shape, strides, strict=True))
        size = dtype.itemsize
        memory = self.device.bytes_at(site, data, size * (offset + last + 1) if all(shape) else 0)
        steps = [size * stride for stride in strides]
        return self._keep(site, np.ndarray(shape, dtype, memory, size * offset, steps))

    def _create_scalar(self, site: Site, address: int, code: int) -> int:
        dtype = self._dtype(site, code)
        return self._keep(
            site, self.device.process.view(address, dtype.itemsize).view(dtype).copy()
        )

    def _tensor(self, site: Site, spec: TensorSpec, handle: int) -> Array | None:
        if handle == 0 and spec.is_optional:
            return None
        thing = self._get(site, handle, spec.name)
        return np.array(thing, spec.dtypes[0]) if isinstance(thing, list) else np.asarray(thing)

    def _prepare(self, site: Site, name: str, size: int, executor: int, *given: Any) -> None:
        operator = {each.name: each for each in self.operators}[name]
        process, values = self.device.process, list(given)
        inputs = {spec.name: self._tensor(site, spec, values.pop(0)) for spec in operator.inputs}
        attrs = {}
        for spec in operator.attrs:
            value = values.pop(0)
            if not spec.type.startswith("List"):
                attrs[spec.name] = value
            elif value:  # null leaves it at its default
                attrs[spec.name] = self._get(site, value, spec.name)
        results = {
            each.name: self._get(site, values.pop(0), each.name) for each in results_of(operator)
        }
        outputs: list[Any] = [(inputs | results)[each.name] for each in operator.outputs]
        try:
            call = operator.prepare(list(inputs.values()), attrs, outputs, self.chip)
        except HostError as stop:
            process.print(stop.stdout.encode())
            raise
        process.print(call.stdout.encode())
        call.stdout = ""
        process.store(size, call.plan.workspace_bytes.to_bytes(8, "little"))
        process.store_pointer(executor, self._keep(site, call))

    def _launch(self, site: Site, workspace: int, size: int, executor: int, stream: int) -> None:
        self.device.streams.check(site, stream)
        call = self.objects.pop(executor, None)
        if not isinstance(call, PreparedCall):
            raise fatal("bad-argument", site, "bad_handle", name="aclOpExecutor")
        allocation = self.device.find(workspace)
        given = min(size, allocation.end - workspace if allocation else 0)
        wanted = call.plan.workspace_bytes
        if given < wanted:
            raise fatal("bad-argument", site, "workspace_too_small", given=given, wanted=wanted)
        run_on_stream(self.device, site, stream, partial(call.launch, True, self.accesses))
