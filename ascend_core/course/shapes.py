"""A tensor's shape, as a reader types it: `8, 2048`, `3x1000x17` or `[7, 33]`."""

import re
import unicodedata

MOST_CHARACTERS = 60

_TIMES = re.compile(r"[x×*]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_SEPARATOR = re.compile(r"\s*[,、x×*]\s*|\s+")
_SIZE = re.compile(r"[1-9][0-9]*")


def read_shape(words: str) -> list[int]:
    """The sizes, each at least 1; or none, if the words are not a shape."""
    if len(words) > MOST_CHARACTERS:
        return []
    # NFKC turns the full-width digits and signs of a Chinese keyboard into plain ones.
    plain = unicodedata.normalize("NFKC", words).lower().strip("()[]{}【】, ")
    if _TIMES.search(plain):  # "8 × 2,048" has two sizes
        plain = _THOUSANDS.sub("", plain)
    sizes = _SEPARATOR.split(plain)
    return [int(size) for size in sizes] if all(map(_SIZE.fullmatch, sizes)) else []
