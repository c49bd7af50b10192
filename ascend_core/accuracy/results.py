"""The published runs, the stored predictions for them, and the errors between the two."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

PREDICTIONS_FILE = Path(__file__).with_name("predictions.toml")


@dataclass(frozen=True)
class Measurement:
    """An entry of measurements.toml."""

    name: str
    source: str
    family: str
    chip: str
    held_out: bool
    time_us: float
    settings: Mapping[str, Any]
    scalar_us: float | None = None
    after: Iterable[str] = ()
    scale: int = 1


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _measurements(file: str) -> dict[str, Measurement]:
    entries = _read(Path(__file__).with_name(file))
    return {name: Measurement(name, **entry) for name, entry in entries.items()}


MEASUREMENTS = _measurements("measurements.toml")
# These test our version of the library as well as the timing, so their errors are kept apart.
LIBRARY_RUNS = _measurements("library.toml")


class Result(NamedTuple):
    run: Measurement
    predicted_us: float

    @property
    def error(self) -> float:
        """Above 0 if the simulator is too slow."""
        return self.predicted_us / self.run.time_us - 1


class Errors(NamedTuple):
    runs: int
    mean: float
    worst: float


class Change(NamedTuple):
    """How many times as fast one run is as the run that it improves on."""

    before: str
    after: str
    measured: float
    predicted: float


def stored(runs: Mapping[str, Measurement] = MEASUREMENTS) -> list[Result]:
    predictions = _read(PREDICTIONS_FILE)
    return [Result(run, predictions[name]) for name, run in runs.items()]


def store(results: Iterable[Result]) -> None:
    head = "# Microseconds, as simulated. `python -m ascend_core.accuracy update` writes this file."
    lines = (f"{result.run.name} = {result.predicted_us:.7g}" for result in results)
    PREDICTIONS_FILE.write_text("\n".join([head, *lines, ""]), encoding="utf-8", newline="\n")


def errors(results: Iterable[Result], held_out: bool) -> Errors:
    sizes = [abs(result.error) for result in results if result.run.held_out == held_out]
    return Errors(len(sizes), mean(sizes), max(sizes))


def changes(results: Iterable[Result]) -> list[Change]:
    by_name = {result.run.name: result for result in results}
    return [
        Change(
            before.run.name,
            after.run.name,
            before.run.time_us / after.run.time_us,
            before.predicted_us / after.predicted_us,
        )
        for after in by_name.values()
        for before in (by_name[name] for name in after.run.after)
    ]
