"""Hands a job to a worker, and shows that it is running, or why there was no answer."""

from collections.abc import Callable

import streamlit as st

from ascend_core.course.experiment import Experiment, Settings
from ascend_core.course.trial import Outcome
from ascend_core.pool import NoAnswerError, Result
from ascend_core.workers import APP_LIMITS, OWN_CODE, simulate
from pages.widgets.language import text


def outcome_of(experiment: Experiment, settings: Settings) -> Outcome:
    try:
        with st.spinner(text("lab.running")):
            return simulate(experiment, settings)
    except NoAnswerError as failure:
        st.error(text(failure.phrase))
        return Outcome([])


def run_own_code(job: Callable[..., Result], *arguments: object) -> Result | None:
    """`job(*arguments, APP_LIMITS)`; or None, and the reason is on the page."""
    try:
        with st.spinner(text("lab.running"), show_time=True):
            return OWN_CODE.run(job, *arguments, APP_LIMITS, glance=stop_if_moved_on)
    except NoAnswerError as failure:
        st.error(text(failure.phrase))
        return None


def stop_if_moved_on() -> None:
    """Streamlit raises at any look at the session's state, once the reader has asked for more."""
    st.session_state.get("anything")
