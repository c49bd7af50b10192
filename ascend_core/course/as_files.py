"""Turns a lesson's experiment into files of the reader's own."""

import ast
from collections.abc import Mapping

from ascend_core.chips import CHIPS
from ascend_core.compiler.sources import decode, read_folder
from ascend_core.course.excerpts import edited, excerpt
from ascend_core.course.experiment import Experiment, Settings
from ascend_core.course.formulas import evaluate
from ascend_core.kernel import load_kernel
from ascend_core.limits import Limits
from ascend_core.workbench.setup import SETUP_FILE, Formula, Setup, TensorSetup, write_setup


class _Restate(ast.NodeTransformer):
    """Puts a formula in the kernel's names. The lesson's other settings become plain numbers."""

    def __init__(self, values: Settings, parameters: Mapping[str, str]) -> None:
        self.values, self.parameters = values, parameters

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        chosen = node.body if evaluate(ast.unparse(node.test), self.values) else node.orelse
        restated: ast.AST = self.visit(chosen)
        return restated

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in self.values and node.id not in self.parameters:
            return ast.Constant(self.values[node.id])
        return ast.Name(self.parameters.get(node.id, node.id))


def files_of(experiment: Experiment, settings: Settings, limits: Limits) -> dict[str, str]:
    if experiment.is_operator:
        return {name: excerpt(code) for name, code in project_of(experiment, settings).items()}
    values = experiment.constants | settings
    defines = _worked_out(experiment.defines, values)
    kernel = load_kernel(experiment.source, defines=defines, entry=experiment.entry, limits=limits)
    chip = str(settings["chip"])
    parameters = kernel.program(CHIPS[chip]).entry.parameters
    setup = Setup(chip, evaluate(experiment.block_dim, values), experiment.entry or "", defines)

    setup.only_for = kernel.program(CHIPS[setup.chip]).entry.name.rpartition("::")[2]
    passed = dict(zip(parameters, experiment.arguments, strict=True))
    restate = _Restate(values, {formula: name for name, formula in passed.items()})
    for name, formula in passed.items():
        if formula in experiment.tensors:
            setup.tensors[name] = _tensor(experiment, formula, settings, restate)
        else:
            setup.values[name] = evaluate(formula, values)
    return {name: excerpt(code) for name, code in kernel.sources} | {SETUP_FILE: write_setup(setup)}


def project_of(experiment: Experiment, settings: Settings) -> dict[str, str]:
    """An operator's files, with the marks of their parts still in them."""
    values = experiment.constants | settings
    files = {name: decode(name, data) for name, data in read_folder(experiment.source).items()}
    for condition, edits in experiment.edits.items():
        if evaluate(condition, values):
            files = edited(files, edits)

    restate = _Restate(values, {formula: name for name, formula in experiment.attributes.items()})
    setup = Setup(
        str(settings["chip"]),
        entry=experiment.entry or "",
        defines=_worked_out(experiment.defines, values),
        tensors={name: _tensor(experiment, name, settings, restate) for name in experiment.tensors},
        values=_worked_out(experiment.attributes, values),
    )
    return files | {SETUP_FILE: write_setup(setup)}


def _worked_out(formulas: Mapping[str, str], values: Settings) -> dict[str, Formula]:
    return {name: evaluate(formula, values) for name, formula in formulas.items()}


def _tensor(
    experiment: Experiment, name: str, settings: Settings, restate: _Restate
) -> TensorSetup:
    tensor = experiment.tensors[name]
    return TensorSetup(
        evaluate(tensor.dtype, experiment.constants | settings),
        experiment.layout(name, settings)[0],
        experiment.range_of(name, settings),
        output=bool(tensor.expect),
        expect=ast.unparse(restate.visit(ast.parse(tensor.expect or ""))),
    )
