"""A new Garou's Attributes and Skills must fit set spreads of ratings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest

from bot.rules.base.text import count, fold, label_of, near_matches, series, slug
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.creation import (
    Creation,
    Finding,
    Step,
    Verdict,
    dots,
    homemade,
    named,
    points_in,
    uncounted,
    unusual,
)
from bot.rules.systems.garou.nature import tribe_meant
from bot.rules.systems.garou.starting_gifts import GiftList, advice_on, picks
from bot.rules.systems.werewolf5.sheet import Garou5, Renown
from bot.rules.systems.werewolf5.traits import ATTRIBUTES, EVERY_ATTRIBUTE, EVERY_SKILL, RENOWN

Spread = Counter[int]  # This counts the traits at each rating above 0.

ATTRIBUTE_SPREAD = Spread({4: 1, 3: 3, 2: 4, 1: 1})
SKILL_SPREADS = {
    "Jack of all trades": Spread({3: 1, 2: 8, 1: 10}),
    "Balanced": Spread({3: 3, 2: 5, 1: 7}),
    "Specialist": Spread({4: 1, 3: 3, 2: 3, 1: 3}),
}
COME_WITH_A_SPECIALTY = ("academics", "craft", "performance", "science")
ADVANTAGE_DOTS, FLAW_DOTS, MOST_TOUCHSTONES = 7, 2, 3
TRIBAL_RENOWN, OTHER_RENOWN = 2, 1
TOTAL_RENOWN = TRIBAL_RENOWN + OTHER_RENOWN  # A Gift's level is the total Renown that it needs.
RENOWN_OF = {
    **dict.fromkeys(("Black Furies", "Hart Wardens", "Shadow Lords"), Renown.GLORY),
    **dict.fromkeys(("Bone Gnawers", "Galestalkers", "Red Talons", "Silver Fangs"), Renown.HONOR),
    **dict.fromkeys(
        ("Children of Gaia", "Ghost Council", "Glass Walkers", "Silent Striders"), Renown.WISDOM
    ),
}
_ADVANTAGES = (PowerKind.ADVANTAGE, PowerKind.MERIT, PowerKind.FETISH)  # A talisman is one too.
_FOR_NPCS = (
    *("physical_pool", "social_pool", "mental_pool"),
    *("spirit_power", "general_difficulty", "lesser_difficulty"),
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_WORDS = dict(enumerate(_NUMBERS, 1))


def _count(sheet: Garou5) -> Iterator[Finding]:
    if not sheet.tribe:
        yield Verdict.UNSPENT("Choose a tribe.")
    elif not _tribe(sheet):
        yield Verdict.FOR_THE_GM("The tribe is not one of the eleven, so its rules are unknown.")
    attributes = _spread(sheet, EVERY_ATTRIBUTE)
    yield from _compared("Attributes", attributes, ATTRIBUTE_SPREAD)
    skills = _spread(sheet, EVERY_SKILL)
    nearest = min(SKILL_SPREADS, key=lambda name: _distance(skills, SKILL_SPREADS[name]))
    yield from _compared(f"Skills (nearest to {nearest})", skills, SKILL_SPREADS[nearest])
    yield from _specialties(sheet)
    yield from _dots_in("Advantages", points_in(sheet, *_ADVANTAGES), ADVANTAGE_DOTS)
    yield from _dots_in("Flaws", points_in(sheet, PowerKind.FLAW), FLAW_DOTS)
    yield from _renown(sheet)
    yield from _gifts_and_rite(sheet)
    yield from _touchstones(sheet)
    yield from uncounted(sheet, *_ADVANTAGES, PowerKind.FLAW)
    yield from homemade(sheet, *_ADVANTAGES, PowerKind.FLAW, PowerKind.GIFT, PowerKind.RITE)
    yield from unusual("Health", sheet.health, sheet.stamina + 3)
    yield from unusual("Willpower", sheet.willpower, sheet.composure + sheet.resolve)
    if theirs := [label_of(field) for field in _FOR_NPCS if getattr(sheet, field)]:
        yield Verdict.FOR_THE_GM(f"Only an NPC usually has {named(theirs)}.")


def _tribe(sheet: Garou5) -> str:
    """Find one of this edition's tribes, or return nothing."""
    if (older := tribe_meant(sheet.tribe)) in RENOWN_OF:
        return older or ""
    known = {slug(tribe): tribe for tribe in RENOWN_OF}
    typed = slug(fold(sheet.tribe).removeprefix("the "))
    return next((known[key] for key in near_matches(typed, known, 1, 0.8)), "")


def _spread(sheet: Garou5, keys: Iterable[str]) -> Spread:
    return Spread(filter(None, map(sheet.base_rating, keys)))


def _distance(has: Spread, wanted: Spread) -> tuple[int, int]:
    """Count the dots to add or remove. Of two spreads as near, the one with less to lose wins."""
    ranked = (sorted(each.elements(), reverse=True) for each in (has, wanted))
    gaps = [rating - allowed for rating, allowed in zip_longest(*ranked, fillvalue=0)]
    return sum(map(abs, gaps)), sum(gap for gap in gaps if gap > 0)


def _worded(spread: Mapping[int, int]) -> str:
    ranked = sorted(spread.items(), reverse=True)
    return series([f"{_IN_WORDS.get(n, n)} at {rating}" for rating, n in ranked] or ["none"], "and")


def _compared(title: str, has: Spread, wanted: Spread) -> Iterator[Finding]:
    yield Verdict.TALLY(f"{title}: {_worded(has)}")
    lacking, spare = wanted - has, has - wanted
    if not (lacking or spare):
        return
    over = sum(has.elements()) - sum(wanted.elements())
    verdict = Verdict.OVER if over > 0 else Verdict.UNSPENT if over else Verdict.AGAINST_THE_RULES
    if lacking and spare:
        yield verdict(f"{title} need {_worded(lacking)}, in place of {_worded(spare)}.")
    elif lacking:
        yield verdict(f"{title} still need {_worded(lacking)}.")
    else:
        yield verdict(f"{title} have no room for {_worded(spare)}.")


def _listed(text: str) -> list[str]:
    """Commas may only describe an item, if there are semicolons between the items."""
    bare = re.sub(r"\([^()]*\)", "", text)
    return [each for each in bare.split(";" if ";" in bare else ",") if each.strip()]


def _specialties(sheet: Garou5) -> Iterator[Finding]:
    held = {key: len(_listed(text)) or 1 for key, text in sheet.specialties.items() if text}
    skills = [key for key in EVERY_SKILL if sheet.base_rating(key)]
    owed = [key for key in COME_WITH_A_SPECIALTY if key in skills]
    if lacking := [label_of(key) for key in owed if key not in held]:
        yield Verdict.UNSPENT(f"Choose a free specialty in {series(lacking, 'and in')}.")
    chosen = sum(held[key] - (key in owed) for key in skills if key in held)
    if not chosen:
        yield Verdict.UNSPENT("Choose one specialty in any Skill.")
    elif chosen > 1:
        yield Verdict.OVER(f"{count(chosen - 1, 'specialty', 'specialties')} too many.")
    if stray := [sheet.label(key) for key in held if key not in skills]:
        yield Verdict.AGAINST_THE_RULES(f"A specialty needs a Skill with dots, not {named(stray)}.")


def _dots_in(title: str, placed: int, allowed: int) -> Iterator[Finding]:
    yield Verdict.TALLY(f"{title}: {placed} of {allowed}")
    if placed > allowed:
        yield Verdict.OVER(f"{title} have {dots(placed - allowed)} too many.")
    elif placed < allowed:
        yield Verdict.UNSPENT(f"{title} have {dots(allowed - placed)} to place.")


def _starting_renown(sheet: Garou5) -> str:
    tribal = RENOWN_OF.get(_tribe(sheet))
    name = tribal.label if tribal else "the tribe's own"
    return f"Renown starts with {TRIBAL_RENOWN} in {name} and {OTHER_RENOWN} in another."


def _renown(sheet: Garou5) -> Iterator[Finding]:
    tribal = RENOWN_OF.get(_tribe(sheet)) or max(RENOWN, key=sheet.base_rating)
    total = sum(map(sheet.base_rating, RENOWN))
    if total != TOTAL_RENOWN:
        verdict = Verdict.OVER if total > TOTAL_RENOWN else Verdict.UNSPENT
        yield verdict(f"{_starting_renown(sheet)} The sheet has {total} in all.")
    elif sheet.base_rating(tribal) != TRIBAL_RENOWN:
        yield Verdict.AGAINST_THE_RULES(_starting_renown(sheet))


def _gift_lists(sheet: Garou5) -> list[GiftList]:
    assert sheet.auspice
    auspice, tribe = sheet.auspice.label, _tribe(sheet)
    return [
        GiftList("Native", "Native"),
        GiftList(auspice, auspice),
        GiftList(tribe or "tribe", tribe),
    ]


def _gifts_and_rite(sheet: Garou5) -> Iterator[Finding]:
    picked = picks(sheet, _gift_lists(sheet), TOTAL_RENOWN)
    yield from picked.findings()
    if picked.extra:
        rule = "one Native, one auspice and one tribe Gift"
        yield Verdict.OVER(f"A new Garou has {rule}, which leaves out {named(picked.extra)}.")
    if picked.too_high:
        yield Verdict.OVER(f"{TOTAL_RENOWN} Renown is too little for {named(picked.too_high)}.")
    rites = [each.name for each in sheet.known_powers if each.kind is PowerKind.RITE]
    if not rites:
        yield Verdict.UNSPENT("Choose one Rite.")
    elif rites[1:]:
        yield Verdict.OVER(f"A new Garou has one Rite, which leaves out {named(rites[1:])}.")


def _touchstones(sheet: Garou5) -> Iterator[Finding]:
    if not sheet.touchstones:
        yield Verdict.UNSPENT(f"Name 1 to {MOST_TOUCHSTONES} Touchstones.")
    elif (listed := len(_listed(sheet.touchstones))) > MOST_TOUCHSTONES:
        most = f"The most is {MOST_TOUCHSTONES}, with semicolons between them."
        yield Verdict.OVER(f"{listed} Touchstones seem to be listed. {most}")


def _advanced(sheet: Garou5) -> str:
    """A little too much Renown may be a new player's slip, but twice as much is not."""
    renown = sum(map(sheet.base_rating, RENOWN))
    if renown >= 2 * TOTAL_RENOWN:
        return f"{renown} Renown"
    return f"spent {sheet.xp_spent} XP" if sheet.xp_spent else ""


def _steps(sheet: Garou5) -> list[Step]:
    skills = [
        "Choose one spread for Skills.",
        *(f"{name} has {_worded(spread)}." for name, spread in SKILL_SPREADS.items()),
        "Add one specialty, as in Brawl 3 (Claws).",
        f"A dot in {series(map(label_of, COME_WITH_A_SPECIALTY))} brings another, in that Skill.",
    ]
    gifts = ["Name three Gifts, one each Native, auspice and tribe. Then name one Rite."]
    advantages = f"Take {ADVANTAGE_DOTS} dots of Advantages and {FLAW_DOTS} of Flaws."
    touchstones = f"Name 1 to {MOST_TOUCHSTONES} Touchstones, with semicolons between them."
    return [
        Step([], ("Concept", "Auspice", "Tribe", "Patron")),
        Step([f"Set the nine Attributes to {_worded(ATTRIBUTE_SPREAD)}."], ATTRIBUTES),
        Step(skills, ["Skills"]),
        Step([_starting_renown(sheet)], ["Renown"]),
        Step([touchstones], ["Touchstones"]),
        Step([*gifts, *advice_on(sheet, _gift_lists(sheet), TOTAL_RENOWN)], ("Gifts", "Rites")),
        Step([f"{advantages} Put the dots after a name, as in Mentor 2."], ("Advantages", "Flaws")),
    ]


CREATION = Creation(
    covers=lambda sheet: sheet.is_garou,
    made_for="a Garou",
    count=_count,
    advanced=_advanced,
    steps=_steps,
    for_npcs=_FOR_NPCS,
)
