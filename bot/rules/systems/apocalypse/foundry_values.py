"""Foundry's JSON is loosely typed, so each value is read as what it ought to be."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

from bot.rules.base.text import tidy

Json = Mapping[str, Any]

_LONGEST_WORD = 200
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span)\b[^<>]*>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def at(tree: Any, path: str) -> Any:
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def entries(tree: Any) -> Iterator[tuple[str, Json]]:
    pairs = tree.items() if isinstance(tree, dict) else ()
    return ((key, value) for key, value in pairs if isinstance(value, dict))


def number(value: Any) -> int:
    """Numbers are sometimes strings, and sometimes a word such as "varies"."""
    found = re.fullmatch(r"[-+]?[0-9]{1,9}", str(value).strip().removesuffix(".0"))
    return int(found[0]) if found else 0


def word(value: Any) -> str:
    """Read a label, or the end of a translation key such as wod.bio.auspicename.ahroun."""
    text = tidy(value[:_LONGEST_WORD]) if isinstance(value, str) else ""
    return text.rpartition(".")[2] if text.startswith("wod.") else text


def prose(value: Any) -> str:
    """Read what a player wrote in Foundry's editor, which saves HTML."""
    text = value if isinstance(value, str) else ""
    # A number too long to be a character is left as text, since Python will not convert it.
    text = re.sub(r"&(?=#[0-9]{9})", "&amp;", _TAG.sub(" ", _INLINE_TAG.sub("", text)))
    return tidy(html.unescape(text))
