"""Run Ascend C kernels on a simulated AI Core.

    kernel = load_kernel("add.cpp", defines={"BUFFER_NUM": 2})
    run = kernel.launch(x, y, output(z), x.size, 2048, block_dim=8)

Values are computed; times are estimates.
"""

from ascend_core.analysis.exports import chrome_trace, op_basic_info, pipe_utilization
from ascend_core.analysis.lines import line_times, waits
from ascend_core.analysis.path import critical_path, time_spent
from ascend_core.analysis.roofline import roofline
from ascend_core.analysis.tuning import sweep
from ascend_core.analysis.verdict import verdict
from ascend_core.compiler.searching import shape_of
from ascend_core.compiler.sources import Files, read_folder
from ascend_core.findings import Finding, KernelError
from ascend_core.host.call import OperatorRun
from ascend_core.host.operator import Operator, load_operator
from ascend_core.host.process import HostError
from ascend_core.host.program import ProgramResult, run_program
from ascend_core.kernel import Kernel, load_kernel
from ascend_core.limits import Limits
from ascend_core.machine.arguments import output
from ascend_core.parameters import Parameter
from ascend_core.run import Run

__all__ = [
    "Files",
    "Finding",
    "HostError",
    "Kernel",
    "KernelError",
    "Limits",
    "Operator",
    "OperatorRun",
    "Parameter",
    "ProgramResult",
    "Run",
    "chrome_trace",
    "critical_path",
    "line_times",
    "load_kernel",
    "load_operator",
    "op_basic_info",
    "output",
    "pipe_utilization",
    "read_folder",
    "roofline",
    "run_program",
    "shape_of",
    "sweep",
    "time_spent",
    "verdict",
    "waits",
]
