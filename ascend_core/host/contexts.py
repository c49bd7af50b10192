"""The state behind the contexts of InferShape, InferDataType and the tiling function."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ascend_core.compiler.layouts import Layout, read_layout
from ascend_core.findings import Site, fatal, warning
from ascend_core.host.definition import AttributeSpec, Node
from ascend_core.host.process import Handler, Process
from ascend_core.host.types import UNDEFINED
from ascend_core.isa.vocabulary import DTYPES, TYPE_NAMES, Array
from ascend_core.limits import KIB

MOST_DIMENSIONS = 25
TILING_BYTES = 64 * KIB
MOST_WORKSPACES = 16
# How each type of attribute is stored.
ATTRIBUTE_DTYPES: dict[str, type[np.generic]] = {
    "Bool": np.bool_,
    "Int": np.int64,
    "Float": np.float32,
}


@dataclass
class Tensor:
    node: Node
    shape: tuple[int, ...] | None = None  # None for an absent input, or an output not yet inferred
    type_code: int = UNDEFINED
    format_code: int = 0
    array: Array | None = None
    address: int = 0  # of its gert::Tensor

    @property
    def size(self) -> int:
        return math.prod(self.shape or ())


def _words(*numbers: int) -> bytes:
    return np.array(numbers, "<i8").tobytes()


class Contexts:
    def __init__(
        self,
        process: Process,
        operator: Node,
        inputs: list[Tensor],
        outputs: list[Tensor],
        attributes: Sequence[tuple[AttributeSpec, Any]],
    ) -> None:
        self.process, self.operator = process, operator
        self.inputs, self.outputs, self.attributes = inputs, outputs, attributes
        self.settings: dict[str, int] = {}  # what SetBlockDim and its like were given
        self.sites: dict[str, Site] = {}  # and where; also where other things happened
        self.layout: Layout | None = None
        self._tiling = process.allocate(_words(0, TILING_BYTES) + bytes(TILING_BYTES))
        self._workspaces = process.allocate(bytes(4 * MOST_WORKSPACES))
        self._compile_info = process.allocate(bytes(TILING_BYTES))
        process.handlers |= self._handlers()

    def _handlers(self) -> dict[str, Handler]:
        # Only GetRequiredInput… and GetOptionalInput… count the inputs that were left out.
        present = [tensor for tensor in self.inputs if tensor.shape is not None]
        sides = {"Input": present, "RequiredInput": self.inputs, "OptionalInput": self.inputs}
        handlers: dict[str, Handler] = {}
        for side, tensors in {**sides, "Output": self.outputs}.items():
            for what in ("Shape", "Tensor", "Desc"):
                handlers[f"Get{side}{what}"] = partial(self._address, tensors)
            handlers[f"Get{side}DataType"] = partial(self._type, tensors)
        return handlers | {
            "SetOutputDataType": self._set_output_type,
            "GetAttrPointer": self._attribute,
            "GetAttrNum": lambda site: len(self.attributes),
            "GetNodeName": lambda site: f"{self.operator.name}\0".encode(),
            "GetComputeNodeInputNum": lambda site: len(present),
            "GetComputeNodeOutputNum": lambda site: len(self.outputs),
            "GetCompileInfo": lambda site: self._compile_info,
            "GetRawTilingData": lambda site: self._tiling,
            "GetWorkspaceSizes": self._workspace_sizes,
            "tiling layout": self._note_layout,
            "set": self._set,
            "get": lambda site, name: self.settings.get(name, 0),
            "GRAPH_FAILED": lambda site: self.sites.update(failure=site),
            "no such dimension": self._no_such_dimension,
        }

    def call(self, step: str, shares_memory: bool) -> bool:
        """Run the function that was registered as `step`. False if there is none."""
        setting = self.operator.settings.get(f"Set{step}")
        if setting is None or not setting.values[0]:
            return False
        for tensor in self.inputs + self.outputs:
            self._put(tensor, shares_memory)
        self.sites.pop("failure", None)
        self.process.sandbox.latest_site = setting.site
        if self.process.enter("asc_step", setting.values[0]) != 0:
            site = self.sites.get("failure", self.process.site)
            raise fatal("bad-argument", site, "step_failed", name=step)
        self.sites[step] = self.process.site  # the last line that it is known to have reached
        return True

    def _put(self, tensor: Tensor, shares_memory: bool) -> None:
        """Lay it out as include/asc_host/graph.h does."""
        dims = tensor.shape or ()
        shape = [tensor.shape is not None, len(dims), *dims, *[0] * (MOST_DIMENSIONS - len(dims))]
        data = self.process.device_base
        if tensor.array is not None and (shares_memory or self._is_value_needed(tensor)):
            little = tensor.array.astype(tensor.array.dtype.newbyteorder("<"))
            data = self.process.allocate(little.tobytes())
        words = _words(*shape, *shape, tensor.format_code, tensor.type_code, data)
        tensor.address = self.process.allocate(words)

    def _is_value_needed(self, tensor: Tensor) -> bool:
        methods = ("InputsDataDependency", "TilingInputsDataDependency")
        listed = [index for method in methods for index in self.operator.value(method, [])]
        is_listed = any(tensor is each for n, each in enumerate(self.inputs) if n in listed)
        return is_listed or "ValueDepend" in tensor.node.settings

    def inferred_shape(self, tensor: Tensor) -> tuple[int, ...] | None:
        words = self.process.view(tensor.address, 8 * (2 + MOST_DIMENSIONS)).view("<i8").tolist()
        is_set, count, *dims = words
        return tuple(dims[:count]) if is_set else None

    def tiling_data(self) -> bytes:
        size = int(self.process.view(self._tiling, 8).view("<i8")[0])
        return self.process.view(self._tiling + 16, min(max(size, 0), TILING_BYTES)).tobytes()

    def workspace_bytes(self) -> int:
        return int(self.process.view(self._workspaces, 4).view("<u4")[0])

    def _address(self, tensors: list[Tensor], site: Site, index: int) -> int:
        if index >= len(tensors):
            return 0
        is_absent = tensors is not self.outputs and tensors[index].shape is None
        return 0 if is_absent else tensors[index].address

    def _type(self, tensors: list[Tensor], site: Site, index: int) -> int:
        return tensors[index].type_code if self._address(tensors, site, index) else UNDEFINED

    def _set_output_type(self, site: Site, index: int, code: int) -> int:
        if index >= len(self.outputs):
            return -1
        self.outputs[index].type_code = code
        self.sites[f"type {index}"] = site
        return 0

    def _attribute(self, site: Site, index: int, code: int) -> bytes | None:
        if index >= len(self.attributes):
            return None
        (spec, value), read_as = self.attributes[index], TYPE_NAMES[code]
        if spec.type == "String":
            fits, data = read_as in ("int8_t", "uint8_t"), f"{value}\0".encode()
        elif spec.type.startswith("List"):
            items = np.array(value, ATTRIBUTE_DTYPES[spec.type[4:]])
            fits, data = read_as == "struct", _words(len(items)) + items.tobytes()
        else:
            number = np.array(value, ATTRIBUTE_DTYPES[spec.type])
            # The low bytes of an Int are the same number, so a narrower integer may read it.
            is_narrower = spec.type == "Int" and ("int" in read_as or read_as == "bool")
            fits, data = is_narrower or DTYPES.get(read_as) == number.dtype, number.tobytes()
        if not fits:
            names = {"name": spec.name, "index": index, "type": spec.type, "read_as": read_as}
            raise fatal("bad-argument", site, "attribute_read_as", **names)
        return data

    def _workspace_sizes(self, site: Site, count: int) -> int:
        self.sites["workspace"] = site
        return self._workspaces if count <= MOST_WORKSPACES else 0

    def _note_layout(self, site: Site, address: int) -> None:
        self.layout = read_layout(self.process.sandbox.memory, address)
        self.sites["layout"] = site

    def _set(self, site: Site, name: str, value: int) -> None:
        self.settings[name[:40]], self.sites[name[:40]] = value, site

    def _no_such_dimension(self, site: Site, index: int, count: int) -> None:
        finding = warning("bad-argument", site, "no_such_dimension", index=index, count=count)
        self.process.report.add(finding)
