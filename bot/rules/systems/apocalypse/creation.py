"""A new Garou places free dots, and pays for anything more with freebie points."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from bot.rules.base.text import count, label_of, series, those_true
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
from bot.rules.systems.apocalypse.harm import LEVELS
from bot.rules.systems.apocalypse.renown import renown_lacking
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.traits import (
    ABILITIES,
    ATTRIBUTES,
    BACKGROUNDS,
    EVERY_ATTRIBUTE,
    RENOWN,
)
from bot.rules.systems.garou.nature import Auspice, Breed, base_willpower, tribe_meant
from bot.rules.systems.garou.starting_gifts import GiftList, advice_on, picks

ATTRIBUTE_DOTS, ABILITY_DOTS, BACKGROUND_DOTS = (7, 5, 3), (13, 9, 5), 5
HIGHEST_RATING, HIGHEST_FREE_ABILITY, GIFT_LEVEL = 5, 3, 1
FREEBIES, MOST_FROM_FLAWS, STARTING_RENOWN, SILVER_FANGS_PURE_BREED = 15, 7, 3, 3
PRICES = {
    **{"Attributes": 5, "Abilities": 2, "Backgrounds": 1, "Gifts": 7},
    **{"Rage": 1, "Gnosis": 2, "Willpower": 1, "Merits": 1},
}
_ABILITIES = {
    "Talents": (*ABILITIES["Talents"], "dodge"),
    "Skills": (*ABILITIES["Skills"], "kailindo"),
    "Knowledges": ABILITIES["Knowledges"],
}
_ONLY_FREEBIES_FOR_A_LUPUS = (
    *("streetwise", "crafts", "drive", "etiquette", "firearms"),
    *("academics", "computer", "law", "science", "technology"),
)
_PRICED = (PowerKind.MERIT, PowerKind.ADVANTAGE, PowerKind.FLAW)
_BARRED = {
    "Bone Gnawers": ("ancestors", "pure_breed"),
    "Glass Walkers": ("ancestors", "pure_breed"),
    "Red Talons": ("resources",),
    "Silent Striders": ("ancestors",),
}

Bought = Counter[str]  # This counts what freebies must pay for, under its key in `PRICES`.


def _count(sheet: Apocalypse) -> Iterator[Finding]:
    bought = Bought()
    yield from _birth(sheet)
    yield from _attributes(sheet, bought)
    yield from _abilities(sheet, bought)
    yield from _backgrounds(sheet, bought)
    yield from _gifts(sheet, bought)
    yield from _pools(sheet, bought)
    yield from _renown(sheet)
    yield from _freebies(sheet, bought)
    yield from _caps(sheet)
    yield from _rites_and_fetishes(sheet)
    yield from uncounted(sheet, *_PRICED)
    yield from homemade(sheet, *_PRICED, PowerKind.GIFT, PowerKind.RITE, PowerKind.FETISH)
    yield from unusual("health levels", sheet.health_levels, len(LEVELS))
    if sheet.soaks:
        yield Verdict.FOR_THE_GM(f"The sheet is set to soak up to {sheet.soaks} in every form.")


def _birth(sheet: Apocalypse) -> Iterator[Finding]:
    tribe = tribe_meant(sheet.tribe)
    if not sheet.tribe:
        yield Verdict.UNSPENT("Choose a tribe.")
    elif not tribe:
        yield Verdict.FOR_THE_GM("The tribe is not one of the thirteen, so its rules are unknown.")
    if tribe == "Red Talons" and sheet.breed is Breed.HOMID:
        yield Verdict.AGAINST_THE_RULES("No Red Talon is a Homid.")
    if sheet.breed is Breed.METIS:
        yield Verdict.FOR_THE_GM("A Metis has a deformity, which earns no freebies.")
    if not sheet.rank:
        yield Verdict.FOR_THE_GM("This Cub was counted as a character of Rank 1.")


def _priorities(
    title: str, placed: Mapping[str, int], allowed: Sequence[int], bought: Bought
) -> Iterator[Finding]:
    """The fullest group gets the most dots, since no other order costs fewer freebies."""
    order = dict(zip(sorted(placed, key=lambda group: -placed[group]), allowed, strict=True))
    bought[title] += sum(max(0, placed[group] - most) for group, most in order.items())
    tally = (f"{group} {placed[group]} of {most}" for group, most in order.items())
    yield Verdict.TALLY(f"{title}: {', '.join(tally)}")
    if left := [f"{dots(n - placed[g])} in {g}" for g, n in order.items() if placed[g] < n]:
        yield Verdict.UNSPENT(f"{title} have {series(left, 'and')} to place.")


def _attributes(sheet: Apocalypse, bought: Bought) -> Iterator[Finding]:
    placed = {
        group: sum(max(0, sheet.base_rating(key) - 1) for key in keys)
        for group, keys in ATTRIBUTES.items()
    }
    yield from _priorities("Attributes", placed, ATTRIBUTE_DOTS, bought)
    if empty := [label_of(key) for key in EVERY_ATTRIBUTE if not sheet.base_rating(key)]:
        yield Verdict.FOR_THE_GM(f"Only a Flaw or a deformity leaves {named(empty)} at 0.")


def _abilities(sheet: Apocalypse, bought: Bought) -> Iterator[Finding]:
    human = _ONLY_FREEBIES_FOR_A_LUPUS if sheet.breed is Breed.LUPUS else ()
    ratings = {key: sheet.base_rating(key) for key in chain(*_ABILITIES.values())}
    free = {k: 0 if k in human else min(n, HIGHEST_FREE_ABILITY) for k, n in ratings.items()}
    placed = {group: sum(free[key] for key in keys) for group, keys in _ABILITIES.items()}
    yield from _priorities("Abilities", placed, ABILITY_DOTS, bought)
    if dear := {key: n - free[key] for key, n in ratings.items() if n > free[key]}:
        bought["Abilities"] += sum(dear.values())
        each = (f"{dots(n)} of {label_of(key)}" for key, n in dear.items())
        yield Verdict.TALLY(f"Only freebies can buy {named(each)}")


def _backgrounds(sheet: Apocalypse, bought: Bought) -> Iterator[Finding]:
    placed, tribe = sum(map(sheet.base_rating, BACKGROUNDS)), tribe_meant(sheet.tribe) or ""
    bought["Backgrounds"] = max(0, placed - BACKGROUND_DOTS)
    yield Verdict.TALLY(f"Backgrounds: {placed} of {BACKGROUND_DOTS}")
    if placed < BACKGROUND_DOTS:
        yield Verdict.UNSPENT(f"Backgrounds have {dots(BACKGROUND_DOTS - placed)} to place.")
    if barred := [label_of(key) for key in _BARRED.get(tribe, ()) if sheet.base_rating(key)]:
        yield Verdict.AGAINST_THE_RULES(f"{tribe} cannot take {series(barred)}.")
    if tribe == "Silver Fangs" and sheet.pure_breed < SILVER_FANGS_PURE_BREED:
        yield Verdict.AGAINST_THE_RULES(f"{tribe} need Pure Breed {SILVER_FANGS_PURE_BREED}.")


def _gift_lists(sheet: Apocalypse) -> list[GiftList]:
    tribe = tribe_meant(sheet.tribe) or ""
    return [
        *(GiftList(each, each) for each in sheet.birth[::-1]),
        GiftList(tribe or "tribe", tribe),
    ]


def _gifts(sheet: Apocalypse, bought: Bought) -> Iterator[Finding]:
    picked = picks(sheet, _gift_lists(sheet), GIFT_LEVEL)
    bought["Gifts"] = len(picked.extra)
    yield from picked.findings()
    if picked.extra:
        yield Verdict.TALLY(f"Gifts bought with freebies: {named(picked.extra)}")
    if picked.too_high:
        yield Verdict.OVER(f"Gifts start at level {GIFT_LEVEL}, unlike {named(picked.too_high)}.")


def _starting_pools(sheet: Apocalypse) -> dict[str, int]:
    assert sheet.auspice
    return {
        "Rage": sheet.auspice.base_rage,
        "Gnosis": sheet.breed.base_gnosis,
        "Willpower": base_willpower(sheet.tribe),
    }


def _pools(sheet: Apocalypse, bought: Bought) -> Iterator[Finding]:
    for pool, start in _starting_pools(sheet).items():
        rating = sheet.base_rating(pool.lower())
        bought[pool] = max(0, rating - start)
        if rating < start:
            yield Verdict.UNSPENT(f"{pool} is {rating}, but starts at {start} for free.")


def _starting_renown(auspice: Auspice | None) -> str:
    return series(renown_lacking(auspice, 0, [0] * len(RENOWN)) or [], "and")


def _renown(sheet: Apocalypse) -> Iterator[Finding]:
    renown = [*map(sheet.base_rating, RENOWN)]
    if sum(renown) > STARTING_RENOWN:
        start = _starting_renown(sheet.auspice)
        yield Verdict.OVER(f"Renown comes to {sum(renown)}, but this auspice starts with {start}.")
    if lacking := renown_lacking(sheet.auspice, 0, renown):
        yield Verdict.UNSPENT(f"Rank 1 needs {series(lacking, 'and')} more.")
    if sheet.rank > 1:
        yield Verdict.OVER(f"It has Rank {sheet.rank}, and a new Garou has Rank 1.")
    if temporary := sum(map(sheet.temporary, RENOWN)):
        yield Verdict.FOR_THE_GM(f"It has {temporary} temporary Renown, which only play gives.")


def _freebies(sheet: Apocalypse, bought: Bought) -> Iterator[Finding]:
    bought["Merits"] = points_in(sheet, PowerKind.MERIT, PowerKind.ADVANTAGE)
    flaws = points_in(sheet, PowerKind.FLAW)
    earned = min(flaws, MOST_FROM_FLAWS)
    costs = {name: bought[name] * price for name, price in PRICES.items() if bought[name]}
    spent, allowed = sum(costs.values()), FREEBIES + earned
    sums = f"{spent} of {allowed}" + (f" ({FREEBIES}, and {earned} from Flaws)" if earned else "")
    on = ", ".join(f"{name} {cost}" for name, cost in costs.items())
    yield Verdict.TALLY(f"Freebies: {sums}" + (f", on {on}" if on else ""))
    if spent > allowed:
        yield Verdict.OVER(f"{count(spent - allowed, 'freebie')} too many. It takes {sums}: {on}.")
    elif spent < allowed:
        yield Verdict.UNSPENT(f"{count(allowed - spent, 'freebie')} of {allowed}.")
    if flaws > earned:
        yield Verdict.OVER(f"Flaws come to {flaws} points, and only {earned} earn freebies.")


def _caps(sheet: Apocalypse) -> Iterator[Finding]:
    """A pack pools its Totem, so a sheet may well hold more than five dots of that."""
    keys = (key for key in chain(*sheet.groups.values()) if key != "totem")
    ratings = {label_of(key): sheet.base_rating(key) for key in keys}
    if high := [f"{name} {rating}" for name, rating in ratings.items() if rating > HIGHEST_RATING]:
        yield Verdict.OVER(f"The highest rating is {HIGHEST_RATING}, but it has {named(high)}.")


def _rites_and_fetishes(sheet: Apocalypse) -> Iterator[Finding]:
    for kind, background in ((PowerKind.RITE, "rites"), (PowerKind.FETISH, "fetish")):
        if (levels := points_in(sheet, kind)) > (rating := sheet.base_rating(background)):
            held = f"{kind.heading} come to {count(levels, 'level')}"
            yield Verdict.FOR_THE_GM(
                f"{held}, but the {label_of(background)} Background is {rating}."
            )
    rites = (each for each in sheet.known_powers if each.kind is PowerKind.RITE)
    if hard := [each.name for each in rites if each.level > sheet.rituals]:
        yield Verdict.OVER(f"Rituals {sheet.rituals} is too low for {named(hard)}.")


def _advanced(sheet: Apocalypse) -> str:
    signs = {
        f"Rank {sheet.rank}": sheet.rank > 1,
        f"spent {sheet.xp_spent} XP": sheet.xp_spent,
        "temporary Renown": any(map(sheet.temporary, RENOWN)),
    }
    return next(iter(those_true(signs)), "")


def _steps(sheet: Apocalypse) -> list[Step]:
    def shares(allowed: Sequence[int]) -> str:
        return "Put {} dots in one line, {} in another and {} in the third.".format(*allowed)

    tribe, starts = tribe_meant(sheet.tribe) or "", _starting_pools(sheet)
    abilities = [f"Abilities start at 0. {shares(ABILITY_DOTS)}"]
    abilities.append(f"Only freebies take one above {HIGHEST_FREE_ABILITY}.")
    if sheet.breed is Breed.LUPUS:
        human = series(map(label_of, _ONLY_FREEBIES_FOR_A_LUPUS), "and")
        abilities.append(f"A Lupus needs freebies for {human}.")
    backgrounds = [f"Put {BACKGROUND_DOTS} dots in Backgrounds."]
    if barred := _BARRED.get(tribe):
        backgrounds.append(f"{tribe} cannot take {series(map(label_of, barred))}.")
    if tribe == "Silver Fangs":
        backgrounds.append(f"{tribe} need Pure Breed {SILVER_FANGS_PURE_BREED}.")
    gifts = [f"Name three level {GIFT_LEVEL} Gifts, one each for breed, auspice and tribe."]
    pools = series((f"{pool} {start}" for pool, start in starts.items()), "and")
    prices = (f"{name} {price}" for name, price in PRICES.items() if name != "Merits")
    freebies = [
        f"Then spend {FREEBIES} freebies, by raising anything above or by taking Merits.",
        f"Each dot or Gift costs freebies. {', '.join(prices)}.",
        f"Flaws earn up to {MOST_FROM_FLAWS} more. Put the points after a name, as in Lucky 3.",
    ]
    return [
        Step([], ("Concept", "Breed", "Auspice", "Tribe")),
        Step([f"Attributes start at 1, so a 2 uses one dot. {shares(ATTRIBUTE_DOTS)}"], ATTRIBUTES),
        Step(abilities, ABILITIES),
        Step(backgrounds, ["Backgrounds"]),
        Step([f"You start with {pools}."], starts),
        Step([f"You start with {_starting_renown(sheet.auspice)}."], [*map(label_of, RENOWN)]),
        Step([*gifts, *advice_on(sheet, _gift_lists(sheet), GIFT_LEVEL)], ["Gifts"]),
        Step(freebies, ("Merits", "Flaws")),
    ]


CREATION = Creation(
    covers=lambda sheet: sheet.is_garou,
    made_for="a Garou",
    count=_count,
    advanced=_advanced,
    steps=_steps,
)
