"""Where the playground's files come from: a template, a lesson, a link, an upload or a draft.

Each has a slot, such as "example/operator", under which the browser keeps its draft.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from ascend_core import workers
from ascend_core.compiler.sources import read_folder
from ascend_core.course.as_files import files_of
from ascend_core.course.experiment import Experiment, Settings, load_experiment
from ascend_core.workbench.errors import InputError
from ascend_core.workbench.packing import from_link, text_and_data, unpack
from ascend_core.workers import APP_LIMITS
from pages.widgets import LESSONS, ROOT, course, url
from pages.widgets.language import language, text

TEMPLATES = {
    "example/kernel": "kernel",
    "example/operator": "operator",
    "example/program": "program",
    "lesson/lab/swish": "swish",
    "lesson/lab/gemm": "gemm",
}


@dataclass(frozen=True)
class Project:
    slot: str
    title: str
    starter: dict[str, str] | None  # None if there is only the browser's draft
    keep: bool = False  # it can be had from nowhere else, so it is saved unedited too


@dataclass
class Uploads:
    """What this reader has uploaded. It lasts until the page is reloaded."""

    projects: dict[str, Project] = field(default_factory=dict)
    data: dict[str, dict[str, bytes]] = field(default_factory=dict)  # .npy and .bin, by slot
    problem: InputError | None = None
    count: int = 0


def uploads() -> Uploads:
    kept: Uploads = st.session_state.setdefault("uploads", Uploads())
    return kept


def current_project(drafts: Mapping[str, str]) -> Project:
    """The one that the URL names. Raises InputError for a damaged link."""
    if code := st.query_params.get("code"):
        files = from_link(code)
        return Project(f"link/{_digest(code)}", next(iter(files), ""), files)
    slot = st.query_params.get("draft", next(iter(TEMPLATES)))
    if slot in uploads().projects:
        return uploads().projects[slot]
    if starter := _starter(slot):
        starter = course.for_reader(starter)
    return Project(slot, title_of(slot, drafts) or next(iter(starter or ()), ""), starter)


def title_of(slot: str, drafts: Mapping[str, str]) -> str:
    if slot in TEMPLATES:
        return text(f"playground.template_{TEMPLATES[slot]}")
    return drafts.get(slot, "")


def open_slot(slot: str) -> None:
    url.update({"draft": slot}, drop=set(st.query_params) - {"draft", "lang"})


def show_playground_link(experiment: Experiment, settings: Settings) -> None:
    query = {"draft": f"lesson/{_name(experiment)}?{urlencode(settings)}", "lang": language()}
    label = text("playground.from_lesson")
    st.caption(f":material/edit: [{label}](playground?{urlencode(query)})")


def _name(experiment: Experiment) -> str:
    return experiment.path.resolve().relative_to(LESSONS.resolve()).with_suffix("").as_posix()


@lru_cache(maxsize=256)
def _starter(slot: str) -> dict[str, str] | None:
    if slot in TEMPLATES and slot.startswith("example/"):
        folder = ROOT / "examples" / TEMPLATES[slot]
        return text_and_data(read_folder(folder), APP_LIMITS)[0]
    name, _, query = slot.removeprefix("lesson/").partition("?")
    steps = (step for lesson in course.lessons() for step in lesson.steps.values())
    experiments = [
        *map(load_experiment, LESSONS.glob("lab/*.toml")),
        *(step.experiment for step in steps if step.experiment),
    ]
    for experiment in experiments:
        if _name(experiment) == name:
            settings = experiment.settings(dict(parse_qsl(query)))
            return workers.LESSONS.run(files_of, experiment, settings, APP_LIMITS)
    return None


def take_upload(key: str, slot: str) -> None:
    """Source files become a new project. Data files alone join the one in `slot`."""
    kept = uploads()
    kept.count += 1  # a new key empties the uploader
    try:
        files = unpack([(each.name, each.getvalue()) for each in st.session_state[key]], APP_LIMITS)
        texts, data = text_and_data(files, APP_LIMITS)
    except InputError as problem:
        kept.problem = problem
        return
    if texts:
        slot = f"upload/{_digest(repr(texts))}"
        kept.projects = {slot: Project(slot, st.session_state[key][0].name, texts, keep=True)}
        open_slot(slot)
    kept.data = {slot: kept.data.get(slot, {}) | data}


def _digest(words: str) -> str:
    return hashlib.sha256(words.encode()).hexdigest()[:10]
