"""Keeps settings in the URL. The URL is the truth: a widget shows it, and writes to it."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any

import streamlit as st

from pages.widgets.language import language


def update(values: Mapping[str, object], drop: Iterable[str] = ()) -> None:
    """Change the URL in one step, so that it is one step of the browser's history too."""
    query = st.query_params.to_dict() | {name: str(value) for name, value in values.items()}
    st.query_params.from_dict({name: value for name, value in query.items() if name not in drop})


def number(name: str, default: float) -> float:
    try:
        value = float(st.query_params.get(name, default))
    except ValueError:
        return default
    return value if 0 <= value < 1e12 else default


def bound(
    name: str,
    value: object,
    key: str = "",
    also: Mapping[str, object] | None = None,
    drop: Iterable[str] = (),
    among: Container[object] | None = None,
) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and put a change in the URL under `name`.

    With a change, the values in `also` are written too, and the names in `drop` are removed.
    """
    key = key or name
    # The browser knows a choice by its label, so in another language it must be told again.
    if st.session_state.get(key) != value or st.session_state.get(f"{key}-in") != language():
        st.session_state[key], st.session_state[f"{key}-in"] = value, language()

    def write(new: object) -> None:
        update({**(also or {}), name: new}, drop)

    return {"key": key, "on_change": on_choice(key, write, among)}


def on_choice(
    key: str, take: Callable[[Any], None], among: Container[object] | None
) -> Callable[[], None]:
    """A widget's `on_change`. Give `among` for a radio or a selectbox whose labels may change.

    After a change of language, such a widget reports its old label as if it were a new choice.
    """

    def on_change() -> None:
        if among is None or st.session_state[key] in among:
            take(st.session_state[key])

    return on_change
