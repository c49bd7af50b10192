"""A box for terminal output, and what that output means. Pasted text stays out of the URL."""

import textwrap
from collections.abc import Sequence

import streamlit as st

from ascend_core.course.diagnosis import MOST_CHARACTERS, Card, Rules, load_rules
from pages.stage import Scene
from pages.widgets import static, url
from pages.widgets.language import language, plain, text

_STYLE = f"<style>{static('diagnosis.css')}</style>"
MOST_CARDS = 8


def show(scene: Scene, file: str, examples: Sequence[str] = (), height: int = 200) -> None:
    """`file` holds the rules, and `examples` names some of its examples. One may be in the URL."""
    rules = load_rules(scene.lesson.folder / file, language())
    asked = scene.facts.query.get("example")
    example = asked if asked in examples else None
    st.html(_STYLE)
    st.pills(
        text("diagnosis.examples"),
        examples,
        format_func=lambda name: rules.examples[name]["label"],
        **url.bound("example", example),
    )
    key = f"pasted-{scene.step.name}"
    if example:
        st.session_state[key] = rules.examples[example]["text"]
    pasted = st.text_area(
        text("diagnosis.paste"),
        key=key,
        height=height,
        placeholder=text("diagnosis.paste"),
        label_visibility="collapsed",
        on_change=lambda: url.update({}, drop=["example"]),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        # A text area sends its text when it loses the focus, so the button only has to take that.
        st.button(text("diagnosis.diagnose"), icon=":material/stethoscope:")
        st.caption(text("diagnosis.private"))
    if len(pasted) > MOST_CHARACTERS:
        st.error(text("diagnosis.too_long", length=len(pasted), most=MOST_CHARACTERS))
    elif pasted.strip():
        _show_diagnosis(rules, pasted)


def _show_diagnosis(rules: Rules, pasted: str) -> None:
    cards, problems = rules.cards(pasted), rules.problems(pasted)
    for problem in problems:
        with st.container(border=True, gap="xsmall"):
            st.markdown(f":material/build: **{problem.title}**")
            st.code(textwrap.shorten(problem.line, 200), None, wrap_lines=True)
            st.markdown(problem.advice)
    for card in cards[:MOST_CARDS]:
        _show_card(card)
    if len(cards) > MOST_CARDS:
        st.caption(text("diagnosis.more_cards", count=len(cards) - MOST_CARDS))
    if not cards and not problems:
        st.info(text("diagnosis.unknown"), icon=":material/help:")


def _show_card(card: Card) -> None:
    numbers, chip = ", ".join(card.numbers), plain(card.chip)
    facts = [text("diagnosis.card", numbers=numbers, chip=chip, health=card.health)]
    if card.architecture:
        facts.append(f"`--npu-arch={card.architecture}`")
    message = " · ".join(facts) + "".join(f"  \n{note}" for note in card.notes)
    if card.healthy and card.architecture:
        st.success(message, icon=":material/check_circle:")
    else:
        st.warning(message, icon=":material/warning:")
