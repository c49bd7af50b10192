"""The API that runs here: each call's meaning, signatures, pipe and data types."""

import textwrap

import streamlit as st

from ascend_core.chips import CHIPS
from ascend_core.compiler.diagnostics import vendor_names
from ascend_core.isa.names import api_names
from ascend_core.isa.reference import Entry, entries, search
from pages.widgets.language import language, text
from pages.widgets.lookup import search_box, show_table

MOST_NAMES = 30  # in each list under the results


def as_code(names: list[str]) -> str:
    return " ".join(f"`{name}`" for name in names)


def label(entry: Entry) -> str:
    return f"**{entry.name}**" + f" :gray[{text('reference.high_level')}]" * entry.is_high_level


def wrapped(signature: str) -> str:
    """Lines break only between parameters."""
    lines = (line.replace(" ", "\0").replace(",\0", ", ") for line in signature.splitlines())
    filled = (textwrap.fill(line, 76, subsequent_indent="    ") for line in lines)
    return "\n".join(filled).replace("\0", " ")


def show_pipes_and_types(entry: Entry) -> None:
    pipes = "reference.expands" if entry.is_high_level else "reference.pipe"
    st.write(text(pipes, pipes=as_code(list(entry.pipes))))
    chips_with: dict[str, list[str]] = {}
    for name, chip in CHIPS.items():
        types = as_code(entry.types[chip.architecture]) or text("reference.none")
        chips_with.setdefault(types, []).append(name)
    rows = [[", ".join(chips), types] for types, chips in chips_with.items()]
    show_table([text("reference.chip"), text("reference.types")], rows)


def show_entry(entry: Entry) -> None:
    st.subheader(entry.name, anchor=False)
    st.write(entry.meaning(language()))
    if entry.pipes:
        show_pipes_and_types(entry)
    code = "\n\n".join(map(wrapped, entry.signatures))
    st.code(code, language="cpp")
    if entry.example:
        st.write(text("reference.example"))
        st.code(entry.example, language="cpp")
    if "uint64_t mask" in code:
        st.caption(text("reference.mask"))
    if any(", [" in each for each in entry.signatures):
        st.caption(text("reference.optional"))
    if entry.is_high_level:
        st.caption(text("reference.ours"))


def show_other_names(query: str) -> bool:
    """Those that have no entry. Returns whether any match."""
    described = {entry.name for entry in entries()}
    groups = {"also": set(api_names()) - described, "lacking": vendor_names()}
    matches = {
        group: sorted((name for name in names if query.casefold() in name.casefold()), key=len)
        for group, names in groups.items()
    }
    for group, names in matches.items():
        if names:
            more = " …" * (len(names) > MOST_NAMES)
            st.write(text(f"reference.{group}", names=as_code(names[:MOST_NAMES]) + more))
    return any(matches.values())


st.title(text("reference.title"), anchor=False)
query = search_box("reference", calls=len(entries()))
found = search(query) if query else entries()
page = st.container(key="reference")
if found:
    left, right = page.columns([2, 3], gap="large")
    chosen = left.container(height=620 if len(found) > 9 else "content", border=False).radio(
        text("reference.calls"),
        range(len(found)),
        format_func=[label(entry) for entry in found].__getitem__,
        captions=[entry.meaning(language()) for entry in found],
        label_visibility="collapsed",
    )
    with right:
        show_entry(found[chosen])
with page:
    has_others = bool(query) and show_other_names(query)
if not (found or has_others):
    st.info(text("reference.nothing"), icon=":material/search_off:")
