"""The reader's language: from the URL, else their earlier choice, else their browser."""

import re

import streamlit as st

from ascend_core.text import LANGUAGES, catalogue, say


def choose_language() -> None:
    if st.query_params.get("lang") in LANGUAGES:
        st.session_state["chosen_language"] = st.query_params["lang"]
    elif "chosen_language" in st.session_state:  # moving to another page empties the URL
        st.query_params["lang"] = st.session_state["chosen_language"]


def language() -> str:
    browser = "zh" if (st.context.locale or "").lower().startswith("zh") else "en"
    return str(st.session_state.get("chosen_language", browser))


def text(key: str, /, **values: object) -> str:
    return say(language(), key, **values)


def phrases(area: str) -> dict[str, str]:
    """All of an area's phrases, for a widget that words things in the browser."""
    return {
        key.removeprefix(f"{area}."): phrase
        for key, phrase in catalogue(language()).items()
        if key.startswith(f"{area}.")
    }


def plain(words: str) -> str:
    """Keep Markdown from reading anything into words that may come from a kernel."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", words)
