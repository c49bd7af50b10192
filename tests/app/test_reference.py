"""The API reference, and its page."""

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from ascend_core.chips import ASCEND_310P, ATLAS_A2
from ascend_core.isa.names import api_names
from ascend_core.isa.reference import entries, search
from ascend_core.text import LANGUAGES
from pages.widgets import ROOT
from tests.course.app import run_with
from tests.engine.kernels import from_source, mistakes

BASICS = [entry for entry in entries() if entry.example]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_call_has_a_meaning_a_signature_and_a_chip(language):
    for entry in entries():
        assert entry.meaning(language)
        assert "asc::" not in "".join(entry.signatures)
        if entry not in BASICS:
            assert entry.signatures
            assert all(f"void {entry.name}(" in each for each in entry.signatures)
            assert entry.types[ATLAS_A2]


def test_the_examples_of_the_basics_make_a_kernel_that_runs_cleanly():
    for entry in BASICS:
        assert entry.name in api_names()
        assert all(entry.name in each for each in (entry.example, *entry.signatures))
    body = "\n".join(entry.example for entry in BASICS)
    head = '#include "kernel_operator.h"\nusing namespace AscendC;\n'
    source = f"{head}__global__ __aicore__ void k(GM_ADDR x, GM_ADDR tiling) {{\n{body}\n}}"
    run = from_source(source).launch(np.ones(1024, np.float16), bytes(4), block_dim=2)
    assert mistakes(run) == []
    assert run.stdout.count("first = 1.5") == 2


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("cast", "Cast"),
        ("softm", "SoftMax"),
        ("enque", "EnQue"),
        ("ＥｎＱｕｅ", "EnQue"),
        ("root square", "Sqrt"),
        ("双曲正弦", "Sinh"),
        ("加法", "Add"),
        ("向量加法", "Add"),
        ("乘法", "Mul"),
        ("矩阵乘法", "Mmad"),
        ("搬运", "DataCopy"),
        ("类型转换", "Cast"),
        ("入队", "EnQue"),
        ("幂", "Power"),
        ("softmax 梯度", "SoftmaxGrad"),
    ],
)
def test_the_closest_comes_first(query, first):
    assert search(query)[0].name == first


def test_types_differ_by_chip():
    cast, add, mmad = (search(name)[0].types for name in ("Cast", "Add", "Mmad"))
    assert "float → bfloat16_t" in set(cast[ATLAS_A2]) - set(cast[ASCEND_310P])
    assert set(add[ATLAS_A2]) == {"half", "float", "int16_t", "int32_t"}
    assert "int8_t → int32_t" in mmad[ATLAS_A2]
    assert mmad[ASCEND_310P] == []


def test_the_page_shows_the_chosen_call_and_says_what_is_not_simulated():
    app = run_with(AppTest.from_file(ROOT / "pages/reference.py"), {})
    assert len(app.radio[0].options) == len(entries())
    app.radio[0].set_value(len(entries()) - 1).run()
    app.text_input[0].set_value("mmad").run()
    assert app.subheader[0].value == "Mmad"
    assert "const MmadParams& params" in app.code[0].value
    assert any("not simulated" in each.value and "MmadMx" in each.value for each in app.markdown)
    app.text_input[0].set_value("InitBuffer").run()
    assert "uint8_t num, uint32_t len" in app.code[0].value
    assert app.code[1].value.startswith("pipe.InitBuffer(")
    app.text_input[0].set_value("厨房").run()
    assert "No name matches" in app.info[0].value
    app.text_input[0].set_value("<b>[x](y)</b> | (").run()
    assert "No name matches" in app.info[0].value
