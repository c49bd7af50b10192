"""What the pages for looking things up share: a search box, and a table."""

from collections.abc import Sequence

import streamlit as st

from pages.widgets.language import text


def search_box(area: str, **values: object) -> str:
    """What has been typed so far. `values` fill in the area's phrase `search_example`."""
    return st.text_input(
        text(f"{area}.search"),
        key=f"{area}-search",
        type="search",
        live=True,
        max_chars=80,
        placeholder=text(f"{area}.search_example", **values),
        label_visibility="collapsed",
        width=560,
    ).strip()


def show_table(
    titles: Sequence[str], rows: Sequence[Sequence[str]], numbers: Sequence[int] = ()
) -> None:
    """The cells are Markdown. The columns in `numbers` are set to the right."""
    rule = ["--:" if column in numbers else ":--" for column in range(len(titles))]
    st.markdown("\n".join(f"| {' | '.join(cells)} |" for cells in (titles, rule, *rows)))
