"""Parts that pages share."""

from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

ROOT = Path(__file__).parents[2]
LESSONS = ROOT / "lessons"


def static(name: str) -> str:
    return (ROOT / "static" / name).read_text(encoding="utf-8")


def component(name: str, *helpers: str, isolated: bool = True) -> ComponentRenderer:
    """A widget written in JavaScript: static/<name>.js, which may call the scripts in `helpers`.

    Each name stands for a script, a style sheet, or both.
    """

    def joined(suffix: str) -> str:
        files = [f"{each}.{suffix}" for each in (*helpers, name)]
        return "\n".join(static(file) for file in files if (ROOT / "static" / file).exists())

    return st.components.v2.component(
        name, js=joined("js"), css=joined("css") or None, isolate_styles=isolated
    )
