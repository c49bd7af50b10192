"""The glossary: each term in both languages, with the step that teaches it."""

from itertools import groupby

import streamlit as st

from ascend_core.course.glossary import Term, load_glossary, search
from ascend_core.text import LANGUAGES
from pages.widgets import LESSONS, course
from pages.widgets.language import language, text
from pages.widgets.lookup import search_box, show_table


def show_terms(title: str, terms: list[Term]) -> None:
    languages = sorted(LANGUAGES, key=lambda each: each != language())  # the reader's first
    rows = []
    for term in terms:
        cells = [f"**{term.name[each]}** {term.meaning[each]}" for each in languages]
        rows.append([*cells, course.link_to_step(term.step)])
    show_table([title, "", text("glossary.taught")], rows)


glossary = load_glossary(LESSONS / "glossary.toml")
st.title(text("glossary.title"), anchor=False)
query = search_box("glossary", terms=len(glossary))
with st.container(key="glossary"):
    if not query:
        for topic, group in groupby(glossary, lambda term: term.topic[language()]):
            show_terms(topic, list(group))
    elif found := search(glossary, query):
        show_terms(text("glossary.found", terms=len(found)), found)
    else:
        st.info(text("glossary.nothing"), icon=":material/search_off:")
