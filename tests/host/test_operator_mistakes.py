"""Mistakes in an operator's host code are findings at their line."""

import numpy as np
import pytest

import ascend_core as ac
from tests.engine.kernels import mistakes
from tests.host.projects import ENTRY, ONE_IN_ONE_OUT, finding_from, place, project, switch

X = np.arange(8, dtype=np.float32)
FILL = "context->GetTilingData<Data>()->count = 8;"
READY = f"context->SetBlockDim(1); context->SetTilingKey(1); {FILL}"
SHAPE = "context->GetInputShape(0)->GetStorageShape()"
KERNEL = """GET_TILING_DATA_WITH_STRUCT(Data, data, tiling);
    if (TILING_KEY_IS(1)) store(y, load<float>(x, 8), data.count);"""
DATA = "struct Data { uint32_t count; };"

# name -> the tiling function, and its finding's phrase
TILING = {
    "no cores": (f"{FILL} // here", "no_block_dim"),
    "zero cores": (f"{READY}\ncontext->SetBlockDim(8 / 16); // here", "block_count"),
    "failure": (f"{READY}\nreturn ge::GRAPH_FAILED; // here", "step_failed"),
    "other key": (f"{READY}\ncontext->SetTilingKey(2); // here", "tiling_key_unknown"),
    "no data": ("context->SetBlockDim(1); context->SetTilingKey(1); // here", "tiling_not_saved"),
    "short data": (
        f"{READY} // here\ncontext->GetRawTilingData()->SetDataSize(0);",
        "tiling_size_not_set",
    ),
    "other struct": (
        f"{READY}\nstruct Old {{ int spare, count; }};\n"
        "*context->GetTilingData<Old>() = {8, 8}; // here",
        "layouts_disagree",
    ),
    "attribute": ("context->GetAttrs()->GetFloat(0); // here", "attribute_read_as"),
    "no input": ("return context->GetInputDesc(1)->GetDataType(); // here", "crash_null_pointer"),
    "dimension": (f"{READY}\n{SHAPE}.GetDim(1); // here", "no_such_dimension"),
    "division": (f"return 8 / ({SHAPE}[0] - 8); // here", "crash_division"),
    "values": (
        "return *context->GetInputTensor(0)->GetData<float>(); // here",
        "device_pointer_on_host",
    ),
    "workspace": (f"{READY}\n*context->GetWorkspaceSizes(1) = -1; // here", "global_memory_limit"),
    "endless": ("for (volatile int i = 0;; i = i + 1) {} // here", "host_time_limit"),
}
CHOOSING = project(
    switch({name: body for name, (body, _) in TILING.items()}, "*context->GetAttrs()->GetInt(0)"),
    KERNEL,
    definition=ONE_IN_ONE_OUT + 'Attr("case").Int();',
    shared=DATA,
)


@pytest.mark.parametrize("case", TILING)
def test_in_the_tiling_function(case):
    limits = ac.Limits(run_seconds=1) if case == "endless" else ac.Limits()
    operator = ac.load_operator(CHOOSING, limits=limits)
    finding = finding_from(operator.run, X, attrs={"case": list(TILING).index(case)})
    assert (finding.phrase, (finding.file, finding.line)) == (
        TILING[case][1],
        place(CHOOSING, case),
    )


def changed(old, new):
    return {"entry": ENTRY.replace(old, new) + " // here\n"}


def declared(text):
    return {"definition": f"{ONE_IN_ONE_OUT}\n{text} // here"}


INFER = """static ge::graphStatus Infer(gert::InferDataTypeContext* context) {
    return context->SetOutputDataType(0, ge::DT_BOOL); // here
}"""
ELSEWHERE = {
    "entry_order": changed("workspace, GM_ADDR tiling", "tiling, GM_ADDR workspace"),
    "entry_parameters": changed("GM_ADDR workspace, ", ""),
    "entry_not_pointers": changed("GM_ADDR workspace", "int workspace"),
    "entry_name": changed("my_op", "myop"),
    "no_template_keys": changed('extern "C"', "template <class T>"),
    "columns_differ": declared('Input("x").Format({ge::FORMAT_ND});'),
    "no_attribute_type": declared('Attr("n");'),
    "follows_nothing": declared('Output("y").Follow("z");'),
    "host_lacks": declared('Input("x").ParamType(DYNAMIC);'),
    "type_inferred": {"before": INFER, "definition": ONE_IN_ONE_OUT + "SetInferDataType(Infer);"},
    "field_not_set": {
        "tiling": f"{READY} // here",
        "shared": "struct Data { uint32_t count, offset; };",
        "kernel": KERNEL.replace("data.count", "data.count + data.offset"),
    },
}


@pytest.mark.parametrize("phrase", ELSEWHERE)
def test_in_the_definition_or_the_entry(phrase):
    files = project(**{"tiling": READY, "kernel": KERNEL, "shared": DATA} | ELSEWHERE[phrase])
    finding = finding_from(lambda: ac.load_operator(files).run(X))
    assert (finding.phrase, (finding.file, finding.line)) == (phrase, place(files, "here"))


def test_a_chip_that_is_not_registered_and_a_shape_that_is_not_inferred():
    definition = ONE_IN_ONE_OUT.replace('"x");', '"x", FollowType::DTYPE);')
    files = project(READY, KERNEL, definition, shared=DATA)
    run = ac.load_operator(files).run(X, chip="310B")
    assert [(each.phrase, each.file, each.line) for each in run.findings[:2]] == [
        ("chip_not_added", *place(files, "config")),
        ("shape_assumed", *place(files, "defined")),
    ]
    assert (run.outputs[0] == X).all()


@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        (b"OP_ADD(MyOp);", b"", "no_op_add"),
        (b"public OpDef", b"public Other", "no_operator"),
        (b".SetTiling(Tiling)", b"", "no_tiling_function"),
        (b"__global__", b"", "no_entry"),
    ],
)
def test_a_part_is_missing(old, new, phrase):
    whole = project(READY, KERNEL, shared=DATA)
    files = {name: data.replace(old, new) for name, data in whole.items()}
    assert finding_from(lambda: ac.load_operator(files).run(X)).phrase == phrase


def test_a_project_kernel_may_have_a_launcher_that_would_not_compile():
    files = project(READY, KERNEL, shared=DATA)
    files["op_kernel/my_op.cpp"] += b"""
    namespace host {
    void go() {
        if (ready) { my_op<<<blocks, 0,
            stream>>>(a, f("}")); }
        aclrtSynchronizeStream(stream);
    }
    }"""
    assert (ac.load_operator(files).run(X).outputs[0] == X).all()


def test_a_shared_header_is_known_by_its_plain_name():
    finding = finding_from(ac.load_operator, project(READY, KERNEL, shared=f"oops x; {DATA}"))
    assert (finding.file, finding.line) == ("op_kernel/shared.h", 2)


def test_a_field_that_nobody_reads_need_not_be_set():
    kernel = f"struct {{ int spare; }} own; own.spare = 0; {KERNEL}"
    files = project(READY, kernel, shared="struct Data { uint32_t count, spare; };")
    assert mistakes(ac.load_operator(files).run(X)) == []
