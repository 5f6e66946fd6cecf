"""A published NPC has standard dice pools, and seldom says in a field what kind it is."""

import re
from typing import Any

from bot.rules.base.text import fold, slug
from bot.rules.sheets.dialect import Dialect
from bot.rules.sheets.reading import Reading
from bot.rules.systems.garou.wording import GAROU_WORDS
from bot.rules.systems.werewolf5.people import Creature
from bot.rules.systems.werewolf5.traits import ATTRIBUTES, EVERY_SKILL, Traits

_POOLS = {group.lower(): f"{group.lower()}_pool" for group in ATTRIBUTES}
_STANDARD = _POOLS | {"power": "spirit_power"}
_SKILLS = {slug(skill): skill for skill in EVERY_SKILL}
_SKILLS |= {name: key for name, key in Traits.other_names.items() if key in EVERY_SKILL}
_TRACKS = {"health": "health", "willpower": "willpower"}
_UNDER = {"standard": _STANDARD | _TRACKS, "secondary": _TRACKS, "exceptional": _SKILLS}

_TRIBES = dict(GAROU_WORDS["tribe"]) | {
    word: tribe
    for tribe in ("Galestalkers", "Ghost Council", "Hart Wardens")
    for word in (tribe.lower(), tribe.lower().removesuffix("s"))
}

_KINDS = {word: Creature(word) for word in ("kinfolk", "mortal", "fomori")}

_HEADING = re.compile(
    r"(?i)\b(?:(standard|exceptional) (?:dice )?pools?|(secondary) attributes"
    r"|(general) difficult(?:y|ies))\b ?[:–—-]? ?"
)
_RATED = re.compile(r"([^\W\d_]+(?: [^\W\d_]+)?) ?[:=]? ?(\d{1,3})\.?")
_DIFFICULTIES = re.compile(r"(\d{1,3})(?: ?/ ?(\d{1,3}))?(?!\w)")
_ITEMS = re.compile(r"(?:\([^()]*\)|[^,;|·])+")
_BETWEEN_RATINGS = re.compile(r"(?<=\d)(?: ?/ ?|\.? )(?=[^\W\d_]+(?: [^\W\d_]+)?:? \d)")
_SAYS_KIND = re.compile(r"(?:(?:type|species|creature|race|splat): ?)?(?:an? )?(\w+)\.?")


def _ratings(text: str, fields: dict[str, str]) -> tuple[dict[str, Any], list[str]]:
    """Return the figures for these fields, and the items that are something else."""
    figures: dict[str, Any] = {}
    others = []
    for item in filter(None, map(str.strip, _ITEMS.findall(_BETWEEN_RATINGS.sub(",", text)))):
        rated = _RATED.fullmatch(item)
        if rated and (field := fields.get(slug(rated[1]))) and field not in figures:
            figures[field] = int(rated[2])
        else:
            others.append(item)
    return figures, others


def figures_in(line: str) -> tuple[dict[str, Any], str]:
    headings = [*_HEADING.finditer(line)]
    if not headings or headings[0].start():
        # With no heading, only a line of nothing else is safe: it could be a power or a concept.
        figures, others = _ratings(line, _UNDER["standard"])
        has_pools = figures.keys() - _TRACKS.keys()
        return (figures, "") if has_pools and not others else ({}, line)
    figures = {}
    rest: list[str] = []
    for heading, end in zip(headings, [*(h.start() for h in headings[1:]), None], strict=True):
        under, text = fold(heading[heading.lastindex or 0]), line[heading.end() : end]
        if under in _UNDER:
            found, others = _ratings(text, _UNDER[under])
        elif pair := _DIFFICULTIES.match(text):
            given = zip(("general_difficulty", "lesser_difficulty"), pair.groups(), strict=True)
            found = {field: int(number) for field, number in given if number}
            others = [text[pair.end() :].strip(" ,;.|·")]
        else:
            found, others = {}, [line[heading.start() : end].strip() if text else ""]
        figures |= found
        rest += filter(None, others)
    # The heading lets the reader keep a pool that is no Skill as a trait of their own.
    heading_for_rest = "Skills: " if rest and under == "exceptional" else ""
    return figures, heading_for_rest + ", ".join(rest)


def _kind_implied(reading: Reading) -> tuple[Creature, str] | None:
    values = reading.values
    concept = fold(str(values.get("concept", "")))
    for text in (*map(fold, reading.passed_over), concept):
        if (said := _SAYS_KIND.fullmatch(text)) and (kind := Creature.called(said[1])):
            return kind, "the block says so"
    if values.get("spirit_power"):
        return Creature.SPIRIT, "it has Power"
    if not any(map(values.get, _POOLS.values())) or values.get("rage") or values.get("tribe"):
        return None
    for word in re.findall(r"\w+", f"{fold(reading.name)} {concept}"):
        if (kind := Creature.called(word)) and kind is not Creature.SPIRIT:
            return kind, "it is called one"
    return Creature.HUMAN, "it has standard dice pools and no auspice"


def complete(reading: Reading) -> None:
    """Anyone who may be a Garou is left alone, so that the missing auspice is asked for."""
    if reading.values.get("kind") or reading.values.get("auspice"):
        return
    if (implied := _kind_implied(reading)) and implied[0] is not Creature.GAROU:
        kind, why = implied
        reading.values["kind"] = kind
        reading.remarks.append(f"Took the kind as {kind}, because {why}.")


DIALECT = Dialect(
    figures_in,
    complete,
    words={"auspice": GAROU_WORDS["auspice"], "tribe": _TRIBES, "kind": _KINDS},
    costs=("rage check", "willpower"),
    is_a_heading=_HEADING.match,
    signs=(
        r"\bcom(?:posure)?\W{0,20}[\d●•]",
        r"\bres(?:olve)?\W{0,20}[\d●•]",
        r"\bpatron(?: spirit)?\W{0,3}[:=\t-]|\btouchstones?\b",
        r"\bhauglosk\b",
        r"\b(?:standard|exceptional) (?:dice )?pools?\b|\bgeneral difficult",
        r"\bstandard (?:dice )?pools?\b",
    ),
)
