"""A multiple-choice question. Every answer, right or wrong, gets its reason at once."""

from dataclasses import dataclass

import streamlit as st

from ascend_core.course.script import Option, Question
from pages.widgets import url
from pages.widgets.language import text


@dataclass(frozen=True)
class Asked:
    number: int  # within its step
    question: Question

    @property
    def name(self) -> str:
        return f"answer{self.number}"

    @property
    def options(self) -> dict[str, Option]:
        return {str(number): option for number, option in enumerate(self.question.options, 1)}

    @property
    def right_number(self) -> str:
        return next(number for number, option in self.options.items() if option.right)

    @property
    def answer(self) -> Option | None:
        return self.options.get(st.query_params.get(self.name, ""))

    @property
    def right(self) -> bool:
        return self.answer is not None and self.answer.right


def show_question(asked: Asked, is_prediction: bool) -> None:
    answer, lead = asked.answer, f"**{text('lesson.predict')}** " if is_prediction else ""
    with st.container(key=f"question-{asked.number}", gap="xsmall"):
        st.radio(
            lead + asked.question.prompt,
            list(asked.options),
            index=None,
            format_func=lambda number: asked.options[number].text,
            **url.bound(
                asked.name, st.query_params[asked.name] if answer else None, among=asked.options
            ),
        )
        if answer and answer.right:
            st.success(f"**{text('lesson.right')}** {answer.why}")
        elif answer:
            st.warning(f"**{text('lesson.wrong')}** {answer.why}")
