"""Reads pasted terminal output: the chips in an `npu-smi info` table, and known error messages.

What they mean is data. See lessons/environment/diagnoses.toml.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ascend_core.course.data import load_data

MOST_CHARACTERS = 20_000

_INVISIBLE = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\u200b-\u200d\ufeff]")
_QUOTES = str.maketrans(dict.fromkeys('‘’“”`"', "'"))
# "| 0  910B3 | OK |": a number, a name and a health, which has a capital.
# Some drivers put a bar after the number.
_CHIP_ROW = re.compile(
    r"\| ?(\d{1,6}) (?:\| )?((?:Ascend ?)?[39]\d\d[\w-]{0,16})[ |]{1,3}([A-Z][A-Za-z]{1,11})\b",
    re.ASCII,
)


class Card(NamedTuple):
    """The NPUs that share a chip and a state of health."""

    numbers: list[str]
    chip: str
    health: str
    architecture: str | None
    notes: list[str]

    @property
    def healthy(self) -> bool:
        return self.health == "OK"


class Problem(NamedTuple):
    name: str
    line: str  # that gave it away
    title: str
    advice: str


@dataclass(frozen=True)
class Rules:
    chips: list[dict[str, str]]  # the first whose `pattern` matches the whole name counts
    health: dict[str, str]  # a note for each state, and for any `other`
    errors: dict[str, dict[str, Any]]  # each has `patterns`, `title` and `advice`
    examples: dict[str, dict[str, str]]  # each has a `label` and a `text`

    def cards(self, pasted: str) -> list[Card]:
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        for number, chip, health in dict.fromkeys(_CHIP_ROW.findall(_tidied(pasted))):
            groups[chip, health].append(number)
        return [self._card(numbers, *group) for group, numbers in groups.items()]

    def _card(self, numbers: list[str], chip: str, health: str) -> Card:
        rule = next(each for each in self.chips if re.fullmatch(each["pattern"], chip))
        notes = [rule["note"], self.health.get(health, self.health["other"])]
        return Card(numbers, chip, health, rule.get("architecture"), notes)

    def problems(self, pasted: str) -> list[Problem]:
        """In the order of the text, because the first error is usually the cause of the rest."""
        found: dict[str, Problem] = {}
        for line in dict.fromkeys(_tidied(pasted).splitlines()):
            for name, rule in self.errors.items():
                if any(re.search(pattern, line, re.IGNORECASE) for pattern in rule["patterns"]):
                    found.setdefault(name, Problem(name, line, rule["title"], rule["advice"]))
        return list(found.values())


def _tidied(pasted: str) -> str:
    """Undo what terminals, web pages and chat programs do to text."""
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", pasted)).translate(_QUOTES)
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def load_rules(path: Path, language: str) -> Rules:
    return Rules(**load_data(path, language))
