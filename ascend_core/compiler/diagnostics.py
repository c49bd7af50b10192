"""Turns what clang and the linker print into findings at the user's own lines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ascend_core.compiler import advice
from ascend_core.compiler.entries import source_name
from ascend_core.compiler.searching import first_match
from ascend_core.findings import Finding, Site, error

_MESSAGE = re.compile(r"^(.+?):(\d+):\d+: (?:fatal )?(error|note): (.*)$", re.MULTILINE)
_UNDEFINED = re.compile(r"undefined symbol: (.*)")
_FUNCTION = re.compile(r"(?:[\w:]*::)?(?:operator )?(\w+)")
_STANDARD = re.compile(r"std::__1::(\w+)\[abi:")
_UNKNOWN_NAME = re.compile(
    r"(?:undeclared identifier|unknown type name|no (?:member|type|template) named) '(\w+)'"
)
_OTHER_API = re.compile(
    r"'((?:c|simt|tensor)_api/[\w/]+\.h)' file not found|identifier '(asc_(?!default_tiling)\w+)'"
)
_NOT_SIMULATED = re.compile(r"'(.+)' is unavailable: not simulated")
_REFUSED = re.compile(r"is unavailable: see (bfloat16_scalar)")  # a header names the phrase
# The host helpers of high-level calls, which are named to a pattern.
_HOST_HELPER = re.compile(r"Get\w+(TmpSize|FactorSize|TilingInfo)")
_OF_TWO_TENSORS = re.compile(r"invalid operands .*LocalTensor<.*' and '.*LocalTensor<")
_FOLDERS = re.compile(r"(?<= at )\S*[/\\]")
LONGEST_MESSAGE = 300


@cache
def vendor_names() -> frozenset[str]:
    lines = Path(__file__).with_name("vendor_names.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())


@dataclass
class _Error:
    text: str
    notes: str = ""
    site: Site | None = None  # the first of the user's lines that it or its notes mention


def explain(output: str, sources: Mapping[str, str], fallback: Site) -> list[Finding]:
    """At least one finding. `fallback` takes the errors that name no line of the user's."""
    findings = [_finding(each, each.site or fallback, sources) for each in _errors_in(output)]
    for symbol in dict.fromkeys(_UNDEFINED.findall(output)):
        if name := _STANDARD.search(symbol) or _FUNCTION.match(symbol):
            phrase = "no_standard_library" if name.re is _STANDARD else "undefined_function"
            site = first_match(sources, rf"\b{name[1]}\b") or fallback
            findings.append(error("compile", site, phrase, name=name[1]))
    return _without_consequences(findings) or [error("compile", fallback, "compiler_failed")]


def _errors_in(output: str) -> list[_Error]:
    errors: list[_Error] = []
    for path, line, level, text in _MESSAGE.findall(output.replace("__fp16", "half")):
        if level == "error":
            errors.append(_Error(text))
        elif errors:
            errors[-1].notes += f"{text}\n"
        if errors and not errors[-1].site and (file := source_name(path)):
            errors[-1].site = Site(file, int(line))
    return errors


def _without_consequences(findings: list[Finding]) -> list[Finding]:
    """One for each line and for each mistake. Clang's guesses after a missing name are dropped."""
    kept: list[Finding] = []
    lacking = {(each.file, each.line) for each in findings if each.kind == "unsupported"}
    for finding in findings:
        if finding.kind != "unsupported" and (finding.file, finding.line) in lacking:
            continue
        if any((each.file, each.line) == (finding.file, finding.line) for each in kept):
            continue
        said = [
            each for each in kept if "name" in finding.values and each.message == finding.message
        ]
        if said:
            said[0].count += 1
        elif _confuses_clang(finding) or not any(map(_confuses_clang, kept)):
            kept.append(finding)
        if finding.kind == "unsupported" or finding.phrase == "header_missing":
            break
    return kept


def _confuses_clang(finding: Finding) -> bool:
    return finding.phrase.startswith(("invented", "pipe_has", "no_standard", "wide_character"))


def _finding(refusal: _Error, site: Site, sources: Mapping[str, str]) -> Finding:
    text, notes = refusal.text, refusal.notes
    code = "".join(sources.get(site.file, "").split("\n")[site.line - 1 : site.line])
    if _OF_TWO_TENSORS.match(text) and "[" not in code:  # with [i], an element was meant
        return error("unsupported", site, "tensor_operator")
    if "function 'coreType' cannot be used in a constant" in text + notes:
        return error("unsupported", site, "unsupported_form", name="constexpr g_coreType")
    if unavailable := _NOT_SIMULATED.search(text):
        return error("unsupported", site, "unsupported_form", name=unavailable[1])
    if other := _OTHER_API.search(text):
        return error("unsupported", site, "other_api", name=(other[1] or other[2])[:100])
    if refused := _REFUSED.search(text):
        return error("compile", site, refused[1])
    if finding := advice.advise(text, notes, site):
        return finding
    if unknown := _UNKNOWN_NAME.search(text):
        return _unknown_name(unknown[1], text, site)
    return error("compile", site, "compiler_says", text=_FOLDERS.sub("", text)[:LONGEST_MESSAGE])


def _unknown_name(name: str, text: str, site: Site) -> Finding:
    if name == "asc_default_tiling":
        return error("unsupported", site, "tiling_not_registered")
    if finding := advice.invented(name, site):
        return finding
    if name not in vendor_names() and not _HOST_HELPER.fullmatch(name):
        return advice.unknown(name[:LONGEST_MESSAGE], text[:LONGEST_MESSAGE], site)
    return error("unsupported", site, "unsupported_name", name=name)
