"""Small operator projects and programs, in memory."""

import pytest

import ascend_core as ac
from tests.engine.kernels import PRELUDE, line_of, mistakes, only

ONE_IN_ONE_OUT = """
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_INT32});
    Output("y").Follow("x");"""
ENTRY = 'extern "C" __global__ __aicore__ void my_op(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)'  # noqa: E501


def project(tiling, kernel, definition=ONE_IN_ONE_OUT, before="", entry=ENTRY, shared=""):
    """`shared` is a header for both sides, and `before` goes above the tiling function."""
    host = f"""#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "../op_kernel/shared.h"
{before}
static ge::graphStatus Tiling(gert::TilingContext* context) {{
{tiling}
return ge::GRAPH_SUCCESS;
}}
namespace ops {{
struct MyOp : public OpDef {{
MyOp(const char* name) : OpDef(name) {{ // defined
{definition}
AICore().SetTiling(Tiling).AddConfig("ascend910b"); // config
}}
}};
OP_ADD(MyOp);
}}"""
    return {
        "op_host/my_op.cpp": host.encode(),
        "op_kernel/shared.h": f"#include <cstdint>\n{shared}".encode(),
        "op_kernel/my_op.cpp": f'{PRELUDE}#include "shared.h"\n{entry} {{\nTPipe pipe;\n{kernel}\n}}'.encode(),  # noqa: E501
    }


def switch(cases, chooser):
    """Named pieces of code in one function, because compiling takes far longer than running."""
    return " else ".join(
        f"if ({chooser} == {number}) {{\n{body.replace('// here', f'// {name}')}\n}}"
        for number, (name, body) in enumerate(cases.items())
    )


def place(files, marker):
    """The file and the line that ends with `// marker`."""
    (name,) = (name for name in files if f"// {marker}\n".encode() in files[name] + b"\n")
    return name, line_of(files[name].decode(), f"// {marker}")


def finding_from(function, *arguments, **settings):
    """The one error or warning of a call, whether it raises or not."""
    try:
        return only(mistakes(function(*arguments, **settings)))
    except ac.KernelError as stop:
        return only(mistakes(stop))


def host_error(function, *arguments, **settings):
    with pytest.raises(ac.HostError) as raised:
        function(*arguments, **settings)
    return raised.value
