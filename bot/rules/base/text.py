"""People type loosely, so their text is tidied and matched here. Common phrases are too."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal

from rapidfuzz import fuzz, process

NAME_LIMIT = 50
_LONGEST_KEYWORD = 200
_LOOKALIKES = str.maketrans("’‘ʼ´“”–—−‐‑", "''''\"\"-----")
_UNSEEN = ("Cc", "Cf", "Cs")
_JOINERS = "\u200c\u200d"  # These are invisible, but emoji and Persian need them.


def _normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Python takes quadratic time over a long run of accents, so it is given short pieces."""
    pieces = re.findall(r"(?s).{1,50}[^\x00-\x7f]{0,100}", text)
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)


def tidy(text: str) -> str:
    """Put the text on one line, without stray spaces or control characters."""
    spaced = " ".join((text if text.isascii() else _normalized("NFC", text)).split())
    if spaced.isprintable():
        return spaced
    visible = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in _UNSEEN)
    return " ".join("".join(visible).split())


def fold(text: str) -> str:
    """Return the text in lower case with plain punctuation, so that two spellings compare equal."""
    return _fold_short(text) if len(text) <= _LONGEST_KEYWORD else _fold(text)


def _fold(text: str) -> str:
    plain = _normalized("NFKC", tidy(text).translate(_LOOKALIKES)).casefold()
    return re.sub(f"[{_JOINERS}\ufe0f]", "", plain).strip()


# The same few names are compared over and over. Only short texts are kept, to spare memory.
_fold_short = lru_cache(maxsize=1024)(_fold)
_slug_short = lru_cache(maxsize=1024)(lambda text: re.sub(r"[\W_]+", "", _fold(text)))


def slug(text: str) -> str:
    """Return a keyword without its case, spaces or punctuation. A very long one is cut short."""
    return _slug_short(text[:_LONGEST_KEYWORD])


def near_matches(typed: str, known: Iterable[str], most: int, cutoff: float) -> list[str]:
    """Find what a slip may have meant, likeliest first. The cutoff is a likeness from 0 to 1."""
    found = process.extract(
        typed[:NAME_LIMIT], sorted(known), scorer=fuzz.ratio, limit=most, score_cutoff=cutoff * 100
    )
    return [name for name, _, _ in found]


def unlabelled(text: str) -> str:
    """Take the name from "name: note", since Discord sends an edited choice as its label."""
    return text.rpartition(": ")[0] or text


def keyword_in(label: str) -> str:
    """Take the keyword from a label such as "rage: 3", whose note may hold a colon too."""
    return label.partition(":")[0]


def clip(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(text: str) -> str:
    return f"“{clip(tidy(text[:_LONGEST_KEYWORD]), 60)}”"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def numeral(value: int) -> str:
    return str(value).replace("-", "−")


def term(value: int, reason: str) -> str:
    """Write one part of a sum with its reason, as in `− 25 (moon)`."""
    return f"{'−' if value < 0 else '+'} {abs(value)} ({reason})"


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{numeral(amount)} {noun if amount == 1 else plural or noun + 's'}"


def series(items: Iterable[str], last: str = "or") -> str:
    *rest, final = items
    return f"{', '.join(rest)} {last} {final}" if rest else final


def first_few(items: Iterable[str], most: int) -> str:
    """List some items and count the rest, as in "Ash, Birch and 3 more"."""
    every = [*items]
    more = [f"{len(every) - most} more"] if every[most:] else []
    return series([*every[:most], *more], "and") if every else ""


def those_true(phrases: Mapping[str, object]) -> list[str]:
    return [phrase for phrase, holds in phrases.items() if holds]


def label_of(field: str) -> str:
    return field.replace("_", " ").title()


def dice_count(amount: int) -> str:
    return count(amount, "die", "dice")


def qualified(label: str, remark: str) -> str:
    """Add a remark in brackets. If the label ends in brackets, the remark goes inside them."""
    if not remark:
        return label
    return f"{label[:-1]}, {remark})" if label.endswith(")") else f"{label} ({remark})"
