import os
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from ascend_core import workers
from ascend_core.analysis.tuning import Trial, grid
from ascend_core.analysis.verdict import Verdict
from ascend_core.pool import NoAnswerError, Pool
from ascend_core.views.sweep import sweep_chart
from pages.widgets.tuning import Tuner, _after_trying
from tests.app.test_lab import EXPERIMENTS

ADD = EXPERIMENTS["add"]


def failure_of(pool, *job):
    with pytest.raises(NoAnswerError) as raised:
        pool.run(*job)
    return raised.value.phrase


def test_a_setting_is_simulated_once():
    settings = ADD.settings({"length": 4321})
    assert workers.simulate(ADD, settings) is workers.simulate(ADD, dict(settings))


def test_a_worker_that_dies_fails_only_its_own_job():
    pool = Pool(2, 0, 60)
    with ThreadPoolExecutor() as threads:
        other = threads.submit(pool.run, time.sleep, 1)
        assert failure_of(pool, os._exit, 1) == "lab.worker_died"
        assert other.result() is None
        assert [pool.run(abs, -1), threads.submit(pool.run, abs, -2).result()] == [1, 2]


def test_threads_share_a_worker_and_one_killed_while_idle_is_replaced():
    pool = Pool(2, 0, 60)
    first = pool.run(os.getpid)
    with ThreadPoolExecutor() as threads:
        assert threads.submit(pool.run, os.getpid).result() == first
    psutil.Process(first).kill()
    assert pool.run(os.getpid) != first


def test_a_job_that_is_given_up_or_never_ends_is_stopped():
    pool = Pool(1, 0, 60)
    first = psutil.Process(pool.run(os.getpid))
    with pytest.raises(ZeroDivisionError):
        pool.run(time.sleep, 600, glance=lambda: 1 / 0)
    assert psutil.wait_procs([first], 30)[1] == []
    assert pool.run(abs, -1) == 1
    pool.seconds = 0.2
    assert failure_of(pool, time.sleep, 600) == "lab.too_slow"


def test_a_full_queue_says_so(tmp_path):
    pool, refusals, refused = Pool(1, 0, 60, most_waiting=0), set(), tmp_path / "refused"

    def hold_the_worker():
        while not refused.exists():
            time.sleep(0.01)

    def ask_for_another():
        refusals.add(failure_of(pool, abs, -1))
        refused.touch()

    pool.run(hold_the_worker, glance=ask_for_another)
    assert refusals == {"lab.queue_full"}


def test_a_trial_with_no_answer_is_marked_and_supports_no_claim():
    def work(change):
        if change["tile"] == 2:
            raise NoAnswerError("lab.queue_full")
        return Trial(change, 10)

    trials = list(workers.in_parallel(work, grid({"tile": [1, 2], "buffers": [1]})))
    assert sweep_chart(trials, {}, "en").data[0].text[1] == "?"
    found = Verdict(10, "V", 9, None)
    assert (found.after(trials[:1]).tried, found.after(trials).tried) == (True, False)


def test_advice_asks_for_each_setting_once_and_for_cores_last():
    asked = []

    def estimate(change):
        asked.append(change)
        return Trial(change, 5 if "cores" in change else 10)

    tuner = Tuner({"cores": 1, "tile": 1}, {"cores": [1, 2], "tile": [1, 2]}, estimate, print)
    assert _after_trying(Verdict(10, "V", 5, "latency"), tuner).better.settings == {"cores": 2}
    assert asked == [{"tile": 2}, {"cores": 2}]
