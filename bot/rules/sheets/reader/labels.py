"""A line is split into its label and what follows it."""

import re

from bot.rules.base.text import slug
from bot.rules.sheets.reader.lines import LABELLED
from bot.rules.sheets.reader.vocabulary import SOURCES, TRAIT_HEADINGS, Vocabulary


def label_in(text: str, known: Vocabulary, *, hurried: bool) -> tuple[str, str]:
    """Hurried notes leave out the colon, as in `tribe fianna` or `Gifts - Ire, Awe`."""
    if labelled := LABELLED.fullmatch(text):
        return labelled[1], labelled[2].strip()
    if dashed := re.fullmatch(r"([^\W\d][\w &]{0,30}?)(?: [-–—] | (\(.*\)):? ?)(.*)", text):
        if known.listing(f"{dashed[1]} {dashed[2]}"):
            return f"{dashed[1]} {dashed[2]}", dashed[3]
        if not dashed[2] and (known.is_a_label(dashed[1]) or slug(dashed[1]) in TRAIT_HEADINGS):
            return dashed[1], dashed[3]
        if dashed[2] and are_headings(dashed[1]):
            return dashed[1], dashed[3]
    first, _, rest = text.partition(" ")
    if first.islower() and rest and hurried:
        is_field = known.fields.get(first) in ("name", "pack", "rank", *SOURCES)
        if (is_field and len(rest.split()) < 5) or (first[-1] == "s" and known.listing(first)):
            return first, rest
    return text, ""


def are_headings(text: str) -> bool:
    words = re.findall(r"[^\W\d_]++|\d++", text[:100].lower())
    return slug(text) in TRAIT_HEADINGS or bool(words and TRAIT_HEADINGS.issuperset(words))
