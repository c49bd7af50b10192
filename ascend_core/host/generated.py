"""The headers that CANN's build writes for a program: aclrtlaunch_….h and aclnn_….h."""

import re
from collections.abc import Mapping

from ascend_core.compiler.searching import ENTRY, first_match
from ascend_core.compiler.sources import INCLUDE, Files
from ascend_core.host.aclnn import header_name, results_of
from ascend_core.host.operator import Operator

_ATTRIBUTE_TYPES = {
    "Bool": "bool",
    "Int": "int64_t",
    "Float": "double",
    "String": "const char*",
    "ListBool": "const aclBoolArray*",
    "ListInt": "const aclIntArray*",
    "ListFloat": "const aclFloatArray*",
}
_BRIDGE = """
#include <asc_host/launch.h>
void asc_launch_KERNEL(asc::host::Blocks, void*, std::initializer_list<asc::host::Argument>);
"""
_LAUNCH_HEADER = f"""#pragma once{_BRIDGE}
template <class... Values>
uint32_t aclrtlaunch_KERNEL(asc::host::Blocks blocks, void* stream, Values... values) {{
    return asc_launch_KERNEL(blocks, stream, {{asc::host::argument(values)...}}), 0;
}}
"""
# This goes after the kernel's last line, where the types of its parameters are known.
_AFTER_KERNEL = f"""
{_BRIDGE}
[[gnu::weak]] void asc_launch_KERNEL(
    asc::host::Blocks blocks, void* stream, std::initializer_list<asc::host::Argument> given) {{
    asc::host::launchWith("KERNEL", KERNEL, blocks, stream, given);
}}
"""


def with_generated(files: Files, sources: Mapping[str, str], operators: list[Operator]) -> Files:
    """The files, and those headers of the build that `sources` include."""
    more = {header_name(operator.name): _aclnn_header(operator) for operator in operators}
    for included in {name for text in sources.values() for name in INCLUDE.findall(text)}:
        if match := re.fullmatch(r"aclrtlaunch_(\w{1,100})\.h", included, re.ASCII):
            name = match[1]
            if site := first_match(
                sources, rf"{ENTRY}[^;{{]{{0,500}}\b{name}\s*\([^;{{]{{0,4000}}\{{"
            ):
                more[included] = _LAUNCH_HEADER.replace("KERNEL", name)
                more[site.file] = more.get(site.file, sources[site.file])
                more[site.file] += _AFTER_KERNEL.replace("KERNEL", name)
    return {**files, **{name: text.encode() for name, text in more.items()}}


def _aclnn_header(operator: Operator) -> str:
    # An input may be a tensor, a scalar or an array, so any handle is taken.
    types = [
        *["const void*"] * len(operator.inputs),
        *(_ATTRIBUTE_TYPES[attribute.type] for attribute in operator.attrs),
        *["const aclTensor*"] * len(results_of(operator)),
    ]
    parameters = "".join(f"{type_name} a{index}, " for index, type_name in enumerate(types))
    arguments = "".join(f", a{index}" for index in range(len(types)))
    name, site = operator.name, "asc::Site site = asc::here()"
    return f"""#pragma once
#include <asc_host/aclnn.h>
inline aclnnStatus aclnn{name}GetWorkspaceSize(
    {parameters}uint64_t* size, aclOpExecutor** executor, {site}) {{
    return asc::host::call(site, "prepare operator", "{name}", size, executor{arguments});
}}
inline aclnnStatus aclnn{name}(
    void* workspace, uint64_t size, aclOpExecutor* executor, aclrtStream stream, {site}) {{
    return asc::host::call(site, "launch operator", workspace, size, executor, stream);
}}
"""
