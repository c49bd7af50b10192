"""One sentence on a run: what bounds it, how far it is from that bound, and what to try."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ascend_core.analysis.path import time_spent, working_us
from ascend_core.analysis.tuning import Trial, Untried, fastest
from ascend_core.isa.vocabulary import PIPES
from ascend_core.run import Run
from ascend_core.text import catalogue, say
from ascend_core.text.quantities import duration

CLOSE = 1.15  # a run that takes at most this many times its floor has reached it
WORTHWHILE = 1.03  # a smaller gain is well inside the model's error


@dataclass(frozen=True)
class Verdict:
    time_us: float
    bound: str  # a pipe, a shared memory such as "HBM", or "launch"
    floor_us: float  # the launch, and then the bound's own work with no pause
    cause: str | None  # of most of the rest: "latency", "shared", "launch" or a pipe
    tried: bool = False  # whether other settings were simulated, all that were asked for
    better: Trial | None = None  # the best of them, if it is worth having

    def after(self, trials: Sequence[Trial]) -> "Verdict":
        best = fastest(trials)
        better = best if best and self.time_us > WORTHWHILE * best.time_us else None
        tried = bool(trials) and not any(isinstance(trial, Untried) for trial in trials)
        return replace(self, tried=tried, better=better)

    def text(self, language: str = "en") -> str:
        def phrase(key: str, **values: object) -> str:
            return say(language, f"verdict.{key}", **values)

        ratio = self.time_us / self.floor_us
        values = {"floor": duration(self.floor_us), "time": duration(self.time_us)}
        bound = phrase(f"name_{self.bound}")
        if self.bound == "launch":
            state = phrase("launch", **values)
        elif self.cause is None:
            state = phrase("close", bound=bound, over=max(ratio - 1, 0.01), **values)
        else:
            cause = phrase(
                "cause_pipe" if self.cause in PIPES else f"cause_{self.cause}",
                name=phrase(f"name_{self.cause}"),
            )
            state = phrase("far", bound=bound, ratio=ratio, cause=cause, **values)
        return phrase("sentence", state=state, advice=self._advice(language))

    def _advice(self, language: str) -> str:
        words = catalogue(language)
        if self.better:
            settings = ", ".join(
                f"{words.get(f'controls.{name}', name)} = {value}"
                for name, value in self.better.settings.items()
            )
            time, gain = duration(self.better.time_us), self.time_us / self.better.time_us
            advice = say(language, "verdict.try", settings=settings, time=time, gain=gain)
            is_beside = self.bound == "launch"  # which no setting shortens
            return say(language, "verdict.try_rest", advice=advice) if is_beside else advice
        # With no setting to back it up, advise on the code. After a search, settings are no cure.
        if self.cause and not self.tried:
            return words[f"verdict.cure_{'pipe' if self.cause in PIPES else self.cause}"]
        advice = words[f"verdict.lower_{self.bound}"]
        return say(language, "verdict.no_gain", advice=advice) if self.tried else advice

    def __str__(self) -> str:
        return self.text()


def floors(run: Run) -> dict[str, float]:
    """The least time that each pipe or shared memory allows, and the launch that they follow."""
    columns, work = run.columns, working_us(run)
    launch = run.launch_us
    _, starts = np.unique(columns["core"], return_index=True)
    work[starts] = 0  # counted in the launch
    busiest = {
        pipe: float(np.bincount(columns["core"], work * (columns["pipe"] == pipe)).max())
        for pipe in run.busy
    }
    needs = busiest | run.shared_busy_us
    return {name: launch + time for name, time in needs.items() if time} | {"launch": launch}


def verdict(run: Run, tried: Sequence[Trial] = ()) -> Verdict:
    """`tried` are runs at other settings, as from `sweep`. The advice then names the best."""
    least, spent = floors(run), time_spent(run)
    is_tiny = least["launch"] > run.time_us / 2
    bound = "launch" if is_tiny else max(least, key=least.__getitem__)
    if bound in PIPES and spent.get("latency", 0) > least[bound] - least["launch"]:
        # No pipe has much to do. The one that waits out the latencies is the busiest on the chart.
        busy = run.busy_once_launched
        bound = max((name for name in busy if name in least), key=busy.__getitem__)

    cause = None
    if not is_tiny and run.time_us > CLOSE * least[bound]:
        spent["launch"] -= least["launch"]  # what is left is the wait for a later core to start
        own = (bound,) if bound in PIPES else ("shared", "MTE2", "MTE3", "FIX")
        cause = max(spent.keys() - own, key=lambda name: (spent[name], name))

    return Verdict(run.time_us, bound, least[bound], cause).after(tried)
