"""Says one of clang's errors in a beginner's terms, where we can tell what was meant."""

import re
from difflib import get_close_matches

from ascend_core.findings import Finding, Site, error
from ascend_core.isa.names import api_names
from ascend_core.isa.table import OPS
from ascend_core.isa.vocabulary import EVENTS, POSITIONS, ROUND_MODES

# Names that tutorials and CUDA habits bring, and the real name that does the job.
INVENTED = {
    "Pipe": "TPipe",
    "Que": "TQue",
    "Queue": "TQue",
    "PrintKernelLog": "printf",
    "Memcpy": "DataCopy",
    "GetCoreId": "GetBlockIdx()",
    "GetCoreIdx": "GetBlockIdx()",
    "blockIdx": "GetBlockIdx()",
    "gridDim": "GetBlockNum()",
    "__device__": "__aicore__",
    "__half": "half",
    "float16": "half",
    "fp16": "half",
}
# Those that need more than another name.
EXPLAINED = {
    "Cube": "invented_cube",
    "Recip": "invented_recip",
    **dict.fromkeys(
        ("thread_idx", "threadIdx", "blockDim", "__syncthreads", "__shared__"), "invented_threads"
    ),
    **dict.fromkeys(("__global__", "__aicore__", "GM_ADDR"), "header_missing"),
}
_ENUM_OF = {
    **dict.fromkeys(POSITIONS, "TPosition"),
    **{f"CAST_{mode}": "RoundMode" for mode in ROUND_MODES},
    **{f"{source}_{target}": "HardEvent" for source, target in EVENTS},
}

# The first pattern that matches an error, with its notes below it, gives the phrase.
_PATTERNS = {
    "invented_header": r"'(?P<name>common/(?:math|common)\.h)' file not found",
    "header_not_found": r"'(?P<name>.+)' file not found",
    "wide_character": r"(?:unexpected|treating Unicode) character <U\+(?P<code>(?:FF|30|201)\w+)>"
    r"|character <U\+(?P<other>(?:FF|30|201)\w+)> not allowed",
    "semicolon_missing": r"expected ';' (?:after (?:expr|return|class|struct)|at end)",
    "namespace_missing": r".*'(?P<name>\w+)'; did you mean 'AscendC::(?P=name)'",
    "no_standard_library": r"no \w+ named '(?P<name>\w+)' in namespace 'std'",
    "pipe_has_no_tensors": r"no member named '(?P<name>\w+Tensor|EnQue|DeQue)' in '\S*TPipe'",
    "fill_local": r"no matching function for call to 'Fill'(?s:.*against 'LocalTensor)",
    "init_buffer_form": r"no matching member function for call to 'InitBuffer'",
    "queue_call_form": r"no matching member function for call to '(?P<name>AllocTensor|DeQue)'",
    "tensor_is_no_number": r"no viable conversion from '\w+Tensor<.*>' to '(?!.*Tensor)"
    r"|invalid operands to binary expression .*Tensor<"
    r"|no viable overloaded '.?='(?s:.*Tensor<)",
    "pointer_type": r"cannot initialize a parameter of type '(?P<type>\w+) \*' with .*'uint8_t \*'",
    "narrowing": r"non-constant-expression cannot be narrowed from type '(?P<given>[^']+)'"
    r"(?: \(aka [^)]*\))? to '(?P<type>[^']+)'",
    "tiling_field_missing": r"no member named 'set_(?P<name>\w+)' in '.*Tiling",
    "tensor_argument": r"static assertion failed.*see tensor_argument",
}
_NO_FORM = re.compile(r"no matching function for call to '(\w+)'")
_TWO_TYPES = re.compile(r"deduced conflicting types for parameter 'T' \('(\w+)'.* vs\. '(\w+)'")
_TENSOR_TYPE = re.compile(r"const (\w+Tensor)<\w>&")
MOST_FORMS = 3


def advise(text: str, notes: str, site: Site) -> Finding | None:
    for phrase, pattern in _PATTERNS.items():
        if match := re.match(pattern, f"{text}\n{notes}"):
            values = match.groupdict()
            if phrase == "wide_character":
                values = {"character": chr(int(values["code"] or values["other"], 16))}
            return error("compile", site, phrase, **values)
    if call := _NO_FORM.match(text):
        return _wrong_arguments(call[1], notes, site)
    return None


def invented(name: str, site: Site) -> Finding | None:
    if name in EXPLAINED:
        return error("compile", site, EXPLAINED[name], name=name)
    if name in INVENTED:
        return error("compile", site, "invented_name", name=name, real=INVENTED[name])
    return None


def unknown(name: str, text: str, site: Site) -> Finding:
    """A name that is neither the vendor's nor a known invention. `text` is clang's error."""
    if name in _ENUM_OF:
        return error("compile", site, "misspelt", name=name, real=f"{_ENUM_OF[name]}::{name}")
    if guess := re.search(r"did you mean '([\w:]+)'", text):
        return error("compile", site, "misspelt", name=name, real=guess[1])
    # Clang cannot suggest an instruction: only those that the kernel names are declared.
    real = {each.lower(): each for each in api_names()}
    close = get_close_matches(name.lower(), real, 1, 0.85) if name[0].isupper() else []
    if close and real[close[0]] != name:
        return error("compile", site, "misspelt", name=name, real=real[close[0]])
    if owner := re.search(r"named '\w+' in '(?:AscendC::)?(.+)'", text):
        return error("compile", site, "no_such_member", name=name, type=owner[1])
    return error("compile", site, "not_declared", name=name)


def _wrong_arguments(name: str, notes: str, site: Site) -> Finding | None:
    ops = [op for op in OPS if op.name == name]
    if not ops:
        return None
    if types := _TWO_TYPES.search(notes):
        return error("compile", site, "two_types", name=name, one=types[1], other=types[2])
    takes_global = any("GlobalTensor" in op.form.value for op in ops)
    if "against 'GlobalTensor" in notes and not takes_global:
        return error("compile", site, "global_operand", name=name)
    forms = (f"{name}({_as_written(op.form.value)})" for op in ops)
    return error("compile", site, "no_form", name=name, forms="; ".join([*forms][:MOST_FORMS]))


def _as_written(parameters: str) -> str:
    """Without what a caller need not think about: const, references and default values."""
    return re.sub(r"const |&|asc::| = [^,]+", "", _TENSOR_TYPE.sub(r"\1", parameters))
