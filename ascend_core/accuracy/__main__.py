"""python -m ascend_core.accuracy [show | update | whole | fit]"""

import argparse

from ascend_core.accuracy.fit import fit, with_values
from ascend_core.accuracy.predict import predict
from ascend_core.accuracy.results import LIBRARY_RUNS, MEASUREMENTS, Result, changes, errors, store
from ascend_core.chips import CHIPS_FILE, FITTED

ACTIONS = {
    "show": "simulate every published run, and print the errors",
    "update": "the same, and store the predictions for the Accuracy page",
    "whole": "the same as show, with no run scaled down; takes some minutes",
    "fit": "fit the constants in chips.toml to the runs that are not held out; then run update",
}


def show(whole: bool) -> list[Result]:
    results = []
    print(f"{'run':32}{'measured, us':>14}{'simulated':>14}{'error':>9}")
    for run in (MEASUREMENTS | LIBRARY_RUNS).values():
        result = Result(run, predict(run, whole=whole).time_us)
        times = f"{run.time_us:14.2f}{result.predicted_us:14.2f}{result.error:+9.1%}"
        print(f"{run.name:32}{times}  {'held out' * run.held_out}", flush=True)
        results.append(result)
    for before, after, measured, predicted in changes(results):
        print(f"{before} to {after}: {measured:.3f} times as fast, simulated {predicted:.4f}")
    basic, library = results[: len(MEASUREMENTS)], results[len(MEASUREMENTS) :]
    groups = ("Fitted", basic, False), ("Held out", basic, True), ("Library", library, True)
    for name, group, held_out in groups:
        runs, mean, worst = errors(group, held_out)
        print(f"{name}: {runs} runs, mean error {mean:.1%}, worst {worst:.1%}")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ascend_core.accuracy")
    actions = parser.add_subparsers(dest="action")
    for name, description in ACTIONS.items():
        actions.add_parser(name, help=description)
    action = parser.parse_args().action
    if action == "fit":
        values = fit([run for run in MEASUREMENTS.values() if not run.held_out], FITTED)
        fitted = with_values(CHIPS_FILE.read_text(encoding="utf-8"), values)
        CHIPS_FILE.write_text(fitted, encoding="utf-8", newline="\n")
    elif action == "update":
        store(show(whole=False))
    else:
        show(whole=action == "whole")


if __name__ == "__main__":
    main()
