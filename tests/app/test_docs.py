import re
import shlex
import shutil

import pytest

from ascend_core.accuracy.results import LIBRARY_RUNS, errors, stored
from ascend_core.course.experiment import load_experiment
from ascend_core.course.facts import Facts
from ascend_core.course.lesson import load_lesson
from ascend_core.course.trial import try_experiment
from ascend_core.exercises.marking import grade_command
from ascend_core.launcher import parse
from ascend_core.limits import DEFAULT_LIMITS, KIB, MIB
from ascend_core.workbench.command import run_command
from ascend_core.workbench.setup import read_setup
from ascend_core.workers import APP_LIMITS
from pages.widgets import LESSONS, ROOT

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def examples(page, language):
    words = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", words, re.DOTALL | re.MULTILINE)


def commands(page):
    return re.findall(r"^ascend-lab (.*)", "".join(examples(page, "sh")), re.MULTILINE)


def each_page(has=lambda page: True):
    pages = list(filter(has, PAGES))
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


@each_page()
def test_links_and_paths_lead_somewhere(page):
    words = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", words):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    paths = re.findall(r"`((?:ascend_core|benchmarks|lessons|pages|tests)/[a-z0-9_./]*)`", words)
    assert [path for path in paths if not (ROOT / path).exists()] == []


@each_page(lambda page: examples(page, "python"))
def test_python_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    for example in examples(page, "python"):
        exec(example, names)


@each_page(commands)
def test_commands_run(page, tmp_path, monkeypatch):
    """Those that would serve the app are only parsed: the browser tests start it."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(LESSONS / "exercises/scale", "submissions/student")
    for words in commands(page):
        options = parse(shlex.split(words))
        if options.command == "run":
            assert run_command(options) == 0
        elif options.command == "grade":
            assert grade_command(options, LESSONS / "exercises") == 0
            assert "student,yes" in options.csv.read_text(encoding="utf-8")


def test_the_example_of_a_setup_is_accepted():
    assert read_setup(examples("docs/playground.md", "toml")[0]).tensors


@pytest.mark.parametrize(("number", "folder"), [(0, "lab"), (1, "operator")])
def test_the_examples_of_experiments_give_right_values(number, folder, tmp_path):
    path = shutil.copytree(LESSONS / folder, tmp_path / folder) / "example.toml"
    path.write_text(examples("docs/experiments.md", "toml")[number], encoding="utf-8")
    experiment = load_experiment(path)
    assert try_experiment(experiment, experiment.settings({})).check.wrong == 0


def test_the_example_of_a_lesson_loads_and_its_claims_hold(tmp_path):
    shutil.copytree(LESSONS / "lab", tmp_path / "lab")
    folder = shutil.copytree(LESSONS / "add", tmp_path / "add")
    for name, language in (("lesson.toml", "toml"), ("en.md", "markdown"), ("zh.md", "markdown")):
        (folder / name).write_text(examples("docs/lessons.md", language)[0], encoding="utf-8")
    lesson = load_lesson(folder)
    (step,) = lesson.steps.values()
    facts = Facts(lesson, step, step.solution, try_experiment)
    assert facts.goal_met
    assert [facts.value(claim) for claim in step.claims] == [True]


@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_the_readme_states_the_real_errors(name):
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    (line,) = (line for line in lines if "Matmul" in line)
    real = [errors(results, held_out=True) for results in (stored(), stored(LIBRARY_RUNS))]
    wanted = [n for runs, mean, worst in real for n in (str(runs), f"{mean:.0%}", f"{worst:.0%}")]
    assert re.findall(r"\d+%?", line)[:6] == wanted


def test_the_stated_limits_are_the_real_ones():
    units = {"": 1, "KiB": KIB, "MiB": MIB, "GiB": 1024 * MIB}
    table = (ROOT / "docs/library.md").read_text(encoding="utf-8").partition("## Limits")[2]
    for name in vars(DEFAULT_LIMITS):
        row = re.search(rf"^\| `{name}` (.*)", table, re.MULTILINE)[1]
        stated = [
            int(n.replace(",", "")) * units[unit]
            for n, unit in re.findall(r"(\d[\d,]*) (\w*)", row)
        ]
        assert stated == [getattr(limits, name) for limits in (DEFAULT_LIMITS, APP_LIMITS)]
