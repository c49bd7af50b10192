"""A project's files, to open one at a time. The one that is open is `open` in the URL."""

from collections.abc import Sequence

import streamlit as st

from pages.stage import Scene
from pages.widgets import url
from pages.widgets.course import source_of
from pages.widgets.language import text


def show(scene: Scene, files: Sequence[str], folder: str = "") -> None:
    """Each file has a card of its name. If it is in the lesson's `folder`, its text follows."""
    asked = scene.facts.query.get("open", "")
    name = asked if asked in files else files[0]
    st.segmented_control(
        text("project.files"),
        files,
        format_func=lambda each: f":material/{'folder' if each[-1] == '/' else 'draft'}: {each}",
        required=True,
        label_visibility="collapsed",
        **url.bound("open", name),
    )
    with st.container(border=True, gap="xsmall"):
        st.markdown(scene.card(name), anchors=False)
        path = scene.lesson.folder / folder / name
        if path.is_file():
            syntax = "cmake" if path.name == "CMakeLists.txt" else "cpp"
            st.code(source_of(path), syntax, wrap_lines=True)
