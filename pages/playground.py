"""The playground: write, paste or upload Ascend C, and run it."""

from collections.abc import Mapping
from urllib.parse import urlsplit

import streamlit as st
from msgspec.structs import replace

from ascend_core.analysis.tuning import Trial
from ascend_core.compiler.sources import Files
from ascend_core.course.experiment import Settings
from ascend_core.pool import NoAnswerError
from ascend_core.workbench.errors import InputError
from ascend_core.workbench.job import Result, run_files
from ascend_core.workbench.packing import to_link, to_zip
from ascend_core.workbench.setup import SETUP_FILE, Setup, write_setup
from ascend_core.workbench.tunables import changed, try_change, tunables
from ascend_core.workers import APP_LIMITS, OWN_CODE
from pages.widgets import editor, projects, running, url
from pages.widgets.flaws import show_flaws
from pages.widgets.job_results import outcome_in, show_runs, show_summary
from pages.widgets.language import language, plain, text
from pages.widgets.setup_form import show_form
from pages.widgets.tuning import Tuner


def show_problem(problem: InputError) -> None:
    st.error(plain(problem.text(language())))


def show_picker(project: projects.Project, drafts: Mapping[str, str]) -> None:
    own = [slot for slot in drafts if not slot.startswith("exercise/")]
    titles = {slot: projects.title_of(slot, drafts) for slot in (*projects.TEMPLATES, *own)}
    titles |= {each.slot: each.title for each in (*projects.uploads().projects.values(), project)}
    labels = {
        slot: title if slot in projects.TEMPLATES else f"{number}. {title or slot}"
        for number, (slot, title) in enumerate(titles.items(), 1 - len(projects.TEMPLATES))
    }
    st.session_state["project"] = project.slot
    st.selectbox(
        text("playground.open"),
        list(labels),
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        filter_mode=None,
        width=290,
        key="project",
        on_change=url.on_choice("project", projects.open_slot, labels),
    )


def show_file_buttons(slot: str, texts: Mapping[str, str], data: Mapping[str, bytes]) -> None:
    with st.popover(text("playground.upload"), icon=":material/upload:"):
        key = f"upload-{projects.uploads().count}"
        st.file_uploader(
            text("playground.upload_label"),
            accept_multiple_files=True,
            key=key,
            on_change=projects.take_upload,
            args=(key, slot),
        )
    with st.popover(text("playground.share"), icon=":material/share:", disabled=not texts):
        st.download_button(
            text("playground.download"),
            lambda: to_zip({**texts, **data}),
            "ascend-c.zip",
            icon=":material/download:",
            on_click="ignore",
        )
        st.session_state["link_code"] = code = to_link(texts)
        if code:
            st.caption(text("playground.link"))
            st.code(urlsplit(st.context.url or "")._replace(query=f"code={code}").geturl(), None)
        else:
            st.caption(text("playground.no_link"))


def result_of(files: dict[str, bytes], stamp: float) -> Result | None:
    """The latest result stays with the session, so that looking at it runs nothing again."""
    result: Result | None
    known, result = st.session_state.get("result", (None, None))
    if known != (files, stamp):
        result = running.run_own_code(run_files, files)
        st.session_state["result"] = ((files, stamp) if result else None), result
        st.session_state["trials"] = {}
    return result


def tuner_for(result: Result, files: Files) -> Tuner | None:
    """Only for a kernel whose values are checked: a wrong result must not pass for a fast one."""
    if not (result.shape == "kernel" and result.check and result.passed):
        return None
    setup, known = result.setup, st.session_state["trials"]

    def estimate(changes: Settings) -> Trial:
        if (key := repr(changes)) not in known:
            known[key] = OWN_CODE.run(try_change, files, setup, changes, APP_LIMITS)
        trial: Trial = known[key]
        return trial

    return Tuner(*tunables(setup), estimate, lambda changes: save_setup(changed(setup, changes)))


def edited_setup(work: editor.Work | None) -> str | None:
    """The form's latest change, if the editor has not sent its files since."""
    stamp, setup = st.session_state.get("edited_setup", (None, None))
    return setup if work and stamp == work.stamp else None


def save_setup(setup: Setup) -> None:
    if work := editor.latest_work():
        st.session_state["edited_setup"] = work.stamp, write_setup(replace(setup, only_for=""))


heading = st.container(horizontal=True, vertical_alignment="center", key="toolbar")
heading.title(text("playground.title"), anchor=False)
sent = editor.latest_work()
drafts = sent.drafts if sent else {}
try:
    with st.spinner(text("playground.opening")):  # a lesson's kernel is compiled for its arguments
        project = projects.current_project(drafts)
except NoAnswerError as failure:
    st.error(text(failure.phrase))
    st.stop()
except InputError as problem:
    show_problem(problem)
    del st.query_params["code"]
    project = projects.current_project(drafts)

work = editor.latest_work(project.slot)
new_setup = edited_setup(work)
texts = (work.files if work else {}) | ({} if new_setup is None else {SETUP_FILE: new_setup})
data = projects.uploads().data.get(project.slot, {})
with heading:
    show_picker(project, drafts)
    show_file_buttons(project.slot, texts, data)

with st.container(key="bench"):  # a grid: on a phone, the result comes before the form
    code_place, result_place, form_place = (st.container(gap="xsmall") for _ in range(3))
with result_place:
    if refused := projects.uploads().problem:
        show_problem(refused)
        projects.uploads().problem = None
    result = None
    with st.container(gap="xsmall"):
        if work and texts:
            files = {name: words.encode() for name, words in texts.items()} | data
            result = result_of(files, work.stamp if work.why == "run" else 0)
        elif work:
            st.info(text("playground.no_draft"))
        if result:
            show_summary(result)
            show_flaws(outcome_in(result))
    chart_place = st.container()
with code_place:
    findings = result.findings if result else []
    editor.show_editor(
        project.slot, project.title, project.starter, findings, new_setup, project.keep
    )
if result:
    with form_place:
        show_form(result.setup, result.shape, save_setup)
    show_runs(result, tuner_for(result, files), chart_place)
