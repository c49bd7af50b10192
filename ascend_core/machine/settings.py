"""The calls that set and read a core's registers."""

from ascend_core.chips import ASCEND_310P, ATLAS_A2
from ascend_core.findings import fatal
from ascend_core.machine.core import Core
from ascend_core.machine.scalar import ValuesNeededError, number
from ascend_core.machine.trace import Call, Instruction, on_pipe


def check_chip(core: Core, call: Call, *architectures: int) -> None:
    if core.chip.architecture not in architectures:
        raise fatal("compile", call.site, "not_on_chip", name=call.name, chip=core.chip.name)
    core.issue_cycles += core.chip.call_cycles


def wait_for_vector(core: Core, call: Call) -> None:
    """The scalar unit reads a register that the Vector unit writes."""
    core.order(call, "V", "S")
    core.issue(Instruction(on_pipe(call, "S"), core.chip.scalar_access_cycles))


def set_pad_value(core: Core, call: Call, value: int) -> None:
    check_chip(core, call, ATLAS_A2)
    core.registers.padding = number(call, value)


def set_scale(core: Core, call: Call, value: int) -> None:
    check_chip(core, call, ATLAS_A2, ASCEND_310P)
    core.registers.scale = float(number(call, value).item())


def read_result(core: Core, call: Call) -> None:
    is_sum = call.name == "GetReduceRepeatSumSpr"
    check_chip(core, call, *([ATLAS_A2] if is_sum else [ATLAS_A2, ASCEND_310P]))
    if not core.compute_values:
        raise ValuesNeededError
    wait_for_vector(core, call)
    names, results = ["sum"] if is_sum else ["extreme", "index"], core.registers.results
    if names[0] not in results:
        first = "ReduceSum" if is_sum else "ReduceRepeat, ReduceMax, ReduceMin"
        raise fatal("uninitialised", call.site, "no_result", name=call.name, first=first)
    core.machine.sandbox.answer(*(results[name] for name in names))


HANDLERS = {
    "SetPadValue": set_pad_value,
    "SetDeqScale": set_scale,
    "GetReduceRepeatSumSpr": read_result,
    "GetReduceRepeatMaxMinSpr": read_result,
}
