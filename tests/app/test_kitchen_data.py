"""The kitchen tells the story of its run, and no other."""

from itertools import pairwise

import pytest

from ascend_core.course.experiment import load_experiment
from ascend_core.course.trial import try_experiment
from ascend_core.text import LANGUAGES, catalogue
from ascend_core.views import kitchen
from pages.widgets import LESSONS

SETTINGS = [
    {"places": 1},
    {"places": 2},
    {"places": 3, "cuts": 1, "basket": 2048},
    {"places": 2, "kitchens": 4, "potatoes": 786432},
]


def run_of(file="baskets.toml", **wanted):
    experiment = load_experiment(LESSONS / "chef" / file)
    return try_experiment(experiment, experiment.settings(wanted)).run


@pytest.fixture(scope="module", params=SETTINGS, ids=str)
def run(request):
    return run_of(**request.param)


def test_a_job_spans_the_instructions_of_its_core_pipe_and_tile(run):
    rows = run.instructions.query("pipe != 'S'").groupby(["core", "pipe", "tile"])
    spans = {key: (each.start_us.min(), each.end_us.max()) for key, each in rows}
    assert spans == {
        (core, pipe, job.tile): (job.start, job.end)
        for core, lanes in enumerate(kitchen.kitchens(run))
        for pipe, jobs in lanes.items()
        for job in jobs
    }


def test_a_basket_is_ordered_fetched_chopped_and_taken_out_in_turn(run):
    for lanes in kitchen.kitchens(run):
        for tile, jobs in enumerate(zip(lanes["MTE2"], lanes["V"], lanes["MTE3"], strict=True)):
            assert all(job.tile == tile and 0 < job.ordered <= job.start for job in jobs)
            assert all(first.end <= second.start for first, second in pairwise(jobs))


def test_a_place_holds_one_basket_at_a_time(run):
    lanes, places = kitchen.kitchens(run)[0], kitchen.kitchen_data(run)["places"]
    for pipe, fills, empties in (("MTE2", "MTE2", "V"), ("MTE3", "V", "MTE3")):
        assert {job.place for job in lanes[pipe]} == set(range(places))
        for place in range(places):
            tiles = [job.tile for job in lanes[pipe] if job.place == place]
            assert all(lanes[empties][a].end <= lanes[fills][b].start for a, b in pairwise(tiles))


def test_all_three_are_said_to_work_at_once_only_when_they_do(run):
    lanes = kitchen.kitchens(run)[0]
    moments = kitchen.narrate(lanes)
    assert len(moments) > len(lanes["V"])
    for moment in moments:
        working = {
            pipe: job.tile
            for pipe, jobs in lanes.items()
            for job in jobs
            if job.start <= moment.start < job.end
        }
        assert (moment.phrase == "all_three") == (len(working) == 3)
        assert working.items() <= moment.values.items()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_moment_can_be_said_in_both_vocabularies(run, language):
    phrases, moments = catalogue(language), kitchen.kitchen_data(run)["moments"]
    assert moments
    for moment in moments:
        plain, hardware = (
            phrases[f"kitchen.{moment['phrase']}{ending}"].format(potatoes=1, **moment["values"])
            for ending in ("", "_hardware")
        )
        assert plain != hardware


def test_the_lone_chef_makes_two_trips_for_each_potato():
    run = run_of("alone.toml", potatoes=10)
    trips = kitchen.errands(run)
    assert [trip.tile for trip in trips] == sorted(2 * list(range(10)))
    assert all(first.end == second.start for first, second in pairwise(trips))
    assert 0 < trips[-1].end < run.time_us


def test_baskets_that_do_not_fit_overflow_the_board():
    data = kitchen.overflow_data(run_of(basket=49152))
    assert data["full"] == 2
    assert data["moments"][0]["values"] == {"needed": "384 KiB", "room": "192 KiB"}
