"""Any lesson, one step at a time: the words on one side, and things to try on the other."""

from collections.abc import Iterator
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ascend_core.course.excerpts import excerpt
from ascend_core.course.facts import Facts
from ascend_core.course.lesson import Lesson
from ascend_core.course.script import Block, read_question
from pages.stage import Scene, offer_explanation, show_stage
from pages.widgets import course, progress, questions, running, stepper
from pages.widgets.language import language, text
from pages.widgets.projects import show_playground_link

_SYNTAXES = {".cpp": "cpp", ".asc": "cpp", ".h": "cpp", ".py": "python", ".txt": "cmake"}


def show_lesson(lesson: Lesson) -> None:
    step = stepper.current_step(lesson)
    script = lesson.scripts[language()]
    facts = Facts(lesson, step, st.query_params.to_dict(), running.outcome_of)
    screen = script.screens[step.name]
    scene = Scene(lesson, step, facts, script.cover.cards | screen.cards)

    asked = {
        block: questions.Asked(number, read_question(facts.fill(block.text)))
        for number, block in enumerate(screen.of("predict", "question"), 1)
    }
    predicting = any(block.kind == "predict" and not each.answer for block, each in asked.items())
    solved = all(each.right for block, each in asked.items() if block.kind == "question")
    done = not predicting and solved and (step.goal is None or facts.goal_met)

    stepper.show_stepper(lesson, step, next((q for q in asked.values() if not q.answer), None))
    with st.container(key=f"step-{lesson.name}-{step.name}"):
        beside = step.show and not step.wide
        words, stage = st.columns([4, 7], gap="medium") if beside else (st, st)
        with words.container(key="words" if beside else "words-wide"):
            st.caption(f"{lesson.icon} {script.cover.title}")
            st.title(screen.title, anchor=False)
            # With nothing else to show, a step's questions stand side by side.
            places: Iterator[DeltaGenerator] = iter(())
            for block in screen.blocks:
                if block in asked:
                    if not step.show and block == next(iter(asked)):
                        places = iter(st.columns(len(asked), border=True))
                    with next(places, None) or st.container():
                        questions.show_question(asked[block], block.kind == "predict")
                elif block.kind in ("text", "code") or not predicting:
                    _show_block(block, scene, done)
            if step is list(lesson.steps.values())[-1]:
                _show_exercises(lesson)
            if step.experiment and step.show and not predicting:
                show_playground_link(step.experiment, facts.settings)
        with stage.container(key="stage", gap="xsmall"):
            if predicting:
                st.container(key="curtain").markdown(text("lesson.predict_first"), width="content")
            else:
                show_stage(scene)
                if done:
                    offer_explanation(scene)
    progress.record(lesson, step, done)


def _show_exercises(lesson: Lesson) -> None:
    links = [
        f"[{each.words[language()].title}](exercises?exercise={each.name}&lang={language()})"
        for each in course.exercises().values()
        if lesson.name in (each.lesson, *each.also)
    ]
    if links:
        st.markdown(text("exercises.practise", links=" · ".join(links)))


def _show_block(block: Block, scene: Scene, done: bool) -> None:
    fill = scene.facts.fill
    if block.kind == "text":
        st.markdown(fill(block.text), anchors=False)
    elif block.kind == "code":
        file, *parts = block.argument.split()
        source = course.source_of(scene.lesson.folder / file)
        st.code(excerpt(source, *parts), _SYNTAXES.get(Path(file).suffix, "bash"), wrap_lines=True)
    elif block.kind == "more":
        st.expander(block.argument, type="compact").markdown(fill(block.text))
    elif block.kind == "challenge" and scene.facts.goal_met:
        st.success(f"**{text('lesson.challenge_met')}** {fill(block.text)}", icon=":material/done:")
    elif block.kind == "challenge":
        st.info(f"**{text('lesson.challenge')}** {fill(block.text)}", icon=":material/flag:")
    elif block.kind == "hint" and not done:
        st.expander(text("lesson.hint"), type="compact").markdown(fill(block.text))
    elif block.kind == "after" and done:
        st.markdown(fill(block.text), anchors=False)
