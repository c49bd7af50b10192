"""What the simulator has to say about a kernel."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from ascend_core.text import catalogue, say

if TYPE_CHECKING:
    from ascend_core.run import Run

Severity = Literal["error", "warning", "hint"]
SEVERITIES = get_args(Severity)


class Site(NamedTuple):
    """A place in the kernel's source."""

    file: str
    line: int


@dataclass
class Finding:
    kind: str
    severity: Severity
    file: str
    line: int
    phrase: str  # its key in text/<language>/findings*.toml
    values: dict[str, object] = field(default_factory=dict)
    count: int = 1  # how often it happened at this line
    rows: tuple[int, ...] = ()  # of `Run.instructions`: the two of a race, or where data went bad
    is_in_host: bool = False  # what is typical of a kernel's mistakes does not apply
    sequel: str = ""  # the key of a phrase that follows the cause: what came of it

    @property
    def message(self) -> str:
        return self.text("en")

    def text(self, language: str) -> str:
        """The cause, and then the fix."""
        return _joined(language, self.cause(language), self.fix(language))

    def cause(self, language: str) -> str:
        return _joined(language, self._say(language, self.phrase), self._say(language, self.sequel))

    def fix(self, language: str) -> str:
        """Empty if the cause says it all."""
        return self._say(language, f"{self.phrase}_fix")

    def hardware(self, language: str) -> str:
        """What a device typically does. Empty if the mistake never reaches one."""
        own = self._say(language, f"{self.phrase}_hardware")
        return own if own or self.is_in_host else self._say(language, f"hardware_{self.kind}")

    def _say(self, language: str, name: str) -> str:
        if name != self.phrase and f"findings.{name}" not in catalogue(language):
            return ""
        places = {
            key: self._place(language, value)
            for key, value in self.values.items()
            if isinstance(value, Site)
        }
        return say(language, f"findings.{name}", **self.values | places)

    def _place(self, language: str, site: Site) -> str:
        phrase = "findings.line_here" if site.file == self.file else "findings.line_elsewhere"
        return say(language, phrase, file=site.file, line=site.line)

    def __str__(self) -> str:
        head = f"{self.file}:{self.line}: {self.severity}: {self.message} [{self.kind}]"
        hardware = self.hardware("en")
        return f"{head}\n    On hardware: {hardware}" if hardware else head


def _joined(language: str, first: str, second: str) -> str:
    return say(language, "findings.two_sentences", first=first, second=second) if second else first


def error(kind: str, site: Site, phrase: str, /, **values: object) -> Finding:
    return Finding(kind, "error", site.file, site.line, phrase, values)


def warning(kind: str, site: Site, phrase: str, /, **values: object) -> Finding:
    return Finding(kind, "warning", site.file, site.line, phrase, values)


def hint(kind: str, site: Site, phrase: str, /, **values: object) -> Finding:
    return Finding(kind, "hint", site.file, site.line, phrase, values)


class KernelError(Exception):
    """The kernel has an error. `run` is as far as it got, or None if nothing ran."""

    def __init__(self, findings: list[Finding], run: Run | None = None) -> None:
        super().__init__(findings, run)
        self.findings = findings
        self.run = run

    def __str__(self) -> str:
        return "\n".join(str(finding) for finding in self.findings)


def fatal(kind: str, site: Site, phrase: str, /, **values: object) -> KernelError:
    """An error that the kernel cannot go on from, ready to raise."""
    return KernelError([error(kind, site, phrase, **values)])


class Report:
    """The findings of one run. A mistake repeated in a loop is counted, not listed again."""

    def __init__(self) -> None:
        self._findings: dict[tuple[object, ...], Finding] = {}
        self.total = 0  # with the repeats

    def add(self, finding: Finding) -> None:
        self.total += 1
        key = (finding.phrase, finding.file, finding.line, finding.values.get("tensor"))
        if key in self._findings:
            self._findings[key].count += finding.count
        else:
            self._findings[key] = finding

    def add_copies(self, findings: Iterable[Finding]) -> None:
        """Of findings that a cache keeps for other runs."""
        for finding in findings:
            self.add(replace(finding))

    def has_errors(self) -> bool:
        return any(finding.severity == "error" for finding in self._findings.values())

    def tensors_with(self, *kinds: str) -> set[object]:
        """The tensors that an error of one of these kinds names."""
        errors = (each for each in self._findings.values() if each.severity == "error")
        return {each.values.get("tensor") for each in errors if each.kind in kinds}

    def findings(self) -> list[Finding]:
        """The gravest first, then in the order that they were found."""
        return sorted(self._findings.values(), key=lambda each: SEVERITIES.index(each.severity))
