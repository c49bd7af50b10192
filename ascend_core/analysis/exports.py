"""A run in the shapes that the vendor's profiler and trace viewers use.

Names and their order follow Ascend/msopprof@d6c29dfa6 (metric_csv_header.h, timeline_visualizer).
Columns that the model has no figure for are left out.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from ascend_core.isa.vocabulary import CUBE, MIXED, VECTOR
from ascend_core.run import Run

if TYPE_CHECKING:
    import pandas as pd

LANES = {
    "S": "SCALAR",
    "MTE1": "MTE1",
    "M": "CUBE",
    "FIX": "FIXP",
    "MTE2": "MTE2",
    "V": "VECTOR",
    "MTE3": "MTE3",
}
# For each kind of core: the prefix of its columns, and its pipes as they are named there.
_COLUMNS = {
    CUBE: (
        "aic",
        {"M": "cube", "MTE1": "mte1", "MTE2": "mte2", "FIX": "fixpipe", "S": "scalar"},
    ),
    VECTOR: ("aiv", {"V": "vec", "MTE2": "mte2", "MTE3": "mte3", "S": "scalar"}),
}
_EVENT_COLUMNS = ("name", "core", "pipe", "file", "line", "tile", "bytes")


def chrome_trace(run: Run) -> str:
    """JSON for Perfetto: a process for each core, a thread for each pipe."""
    lanes = {pipe: number for number, pipe in enumerate(LANES, 1)}
    table = run.instructions
    events: list[dict[str, Any]] = []
    for core, pipes in table.groupby("core")["pipe"].unique().items():
        place = {"ph": "M", "pid": int(str(core)) + 1}
        events.append(place | {"name": "process_name", "args": {"name": f"core{core}"}})
        events += [
            place | {"name": "thread_name", "tid": lanes[pipe], "args": {"name": LANES[pipe]}}
            for pipe in pipes
        ]
    # In whole nanoseconds, as viewers count them, so that rounding cannot make two slices overlap.
    starts, ends = ((table[edge] * 1000).round().tolist() for edge in ("start_us", "end_us"))
    rows = zip(*(table[name].tolist() for name in _EVENT_COLUMNS), starts, ends, strict=True)
    events += [
        {
            "name": name,
            "ph": "X",
            "pid": core + 1,
            "tid": lanes[pipe],
            "ts": start / 1000,
            "dur": (end - start) / 1000,
            "args": {"code": f"{file}:{line}", "tile": tile, "process_bytes": size},
        }
        for name, core, pipe, file, line, tile, size, start, end in rows
        if end > start
    ]
    about = {"chip": run.chip.name, "note": "Estimated by Ascend C Lab; not measured on an NPU."}
    return json.dumps({"displayTimeUnit": "ns", "otherData": about, "traceEvents": events})


def pipe_utilization(run: Run) -> pd.DataFrame:
    """PipeUtilization.csv: a row for each core of each block."""
    import pandas as pd  # slow to import, and a worker process never needs it

    table = run.instructions.assign(busy=lambda rows: rows["end_us"] - rows["start_us"])
    records = []
    per_block = _vector_cores_per_block(run)
    for _, rows in table.groupby(["unit", "block"]):
        unit, block = rows["unit"].iloc[0], rows["block"].iloc[0]
        prefix, pipes = _COLUMNS[unit]
        block, part = divmod(block, per_block if unit == VECTOR else 1)
        time = rows["end_us"].max() - rows["start_us"].min()
        busy = rows.groupby("pipe")["busy"].sum()
        record = {
            "block_id": block,
            "sub_block_id": f"{unit.lower()}{part}",
            f"{prefix}_time(us)": time,
            f"{prefix}_total_cycles": round(time * run.chip.clock_mhz),
        }
        for pipe, name in pipes.items():
            record[f"{prefix}_{name}_time(us)"] = busy.get(pipe, 0.0)
            record[f"{prefix}_{name}_ratio"] = busy.get(pipe, 0.0) / time
        records.append(record)
    return pd.DataFrame(records).round(6).sort_values("block_id", kind="stable", ignore_index=True)


def _blocks_on(run: Run, unit: str) -> int:
    return int(run.columns["block"][run.columns["unit"] == unit].max(initial=-1)) + 1


def _vector_cores_per_block(run: Run) -> int:
    return max(_blocks_on(run, VECTOR) // _blocks_on(run, CUBE), 1) if run.unit == MIXED else 1


def op_basic_info(run: Run) -> pd.DataFrame:
    """OpBasicInfo.csv: one row for the launch."""
    import pandas as pd

    record = {
        "Op Name": run.entry,
        "Op Type": "mix" if run.unit == MIXED else run.unit.lower(),
        "Task Duration(us)": round(run.time_us, 6),
        "Block Dim": _blocks_on(run, CUBE) or _blocks_on(run, VECTOR),
        "Current Freq": round(run.chip.clock_mhz),
    }
    return pd.DataFrame([record])
