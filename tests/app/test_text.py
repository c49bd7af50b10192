import re
from string import Formatter

import pytest

from ascend_core.text import LANGUAGES, catalogue
from pages.widgets import ROOT


def fields(phrase):
    return {name.partition(".")[0] for _, name, _, _ in Formatter().parse(phrase) if name}


@pytest.mark.parametrize("language", LANGUAGES.keys() - {"en"})
def test_every_phrase_is_translated_with_the_same_values(language):
    english, other = catalogue("en"), catalogue(language)
    assert other.keys() == english.keys()
    assert [key for key in english if fields(other[key]) != fields(english[key])] == []


def test_every_phrase_that_the_code_names_exists():
    files = [ROOT / "app.py", *ROOT.glob("pages/**/*.py"), *ROOT.glob("ascend_core/**/*.py")]
    code = "\n".join(path.read_text(encoding="utf-8") for path in files)
    named = set(re.findall(r'(?<![\w.])(?:text\(|say\(\s*language,)\s*["\']([\w.]+)["\']', code))
    findings = re.findall(r'\b(?:fatal|error|warning)\(\s*"[\w-]+",\s*[\w.]+,\s*"(\w+)"', code)
    assert min(len(named), len(findings)) > 100
    named |= {f"findings.{phrase}" for phrase in findings}
    assert named - catalogue("en").keys() == set()
