"""Ascend C Lab: navigation and language. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.widgets import course, frame, plotly_script
from pages.widgets.language import choose_language, text
from pages.widgets.same_origin import SameOrigin


def main() -> None:
    choose_language()
    st.set_page_config(page_title=text("app.title"), page_icon="🧮", layout="wide")
    pages = {
        "": [
            st.Page("pages/home.py", title=text("app.home"), default=True),
            st.Page("pages/lab.py", title=text("lab.menu"), url_path="lab"),
            st.Page("pages/exercises.py", title=text("exercises.title"), url_path="exercises"),
            st.Page("pages/playground.py", title=text("playground.title"), url_path="playground"),
        ],
        text("app.lessons"): [course.page(lesson) for lesson in course.lessons()],
        text("app.reference"): [
            st.Page("pages/reference.py", title=text("reference.title"), url_path="reference"),
            st.Page("pages/glossary.py", title=text("glossary.title"), url_path="glossary"),
            st.Page("pages/myths.py", title=text("myths.title"), url_path="myths"),
            st.Page("pages/accuracy.py", title=text("accuracy.menu"), url_path="accuracy"),
        ],
    }
    page = st.navigation(pages, position="top")
    frame.show()
    page.run()


# Without st.App, Streamlit would take `pages/` for its own, and links would skip this file.
app = st.App(main, routes=[plotly_script.ROUTE], middleware=[Middleware(SameOrigin)])
