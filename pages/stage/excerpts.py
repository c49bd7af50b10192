"""Parts of several source files, one to a tab."""

from collections.abc import Mapping

import streamlit as st

from ascend_core.course.excerpts import excerpt
from pages.stage import Scene
from pages.widgets.course import source_of


def show(scene: Scene, tabs: Mapping[str, str]) -> None:
    """`tabs` has "FILE PART…" under each card. A card's first line names its tab."""
    cards = [scene.card(name).partition("\n") for name in tabs]
    places = st.tabs([label for label, _, _ in cards])
    for place, (_, _, words), wanted in zip(places, cards, tabs.values(), strict=True):
        file, *parts = wanted.split()
        source = source_of(scene.lesson.folder / file)
        place.markdown(words, anchors=False)
        place.code(excerpt(source, *parts), "cpp")
