"""A purchase is what some experience would buy: a higher rating, a specialty or a power."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.rules.base.errors import Refusal, validated
from bot.rules.base.text import fold, numeral, quoted
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Entry, Power, library_key
from bot.rules.sheets.prices import Price, Prices
from bot.rules.sheets.resources import MOST_IN_A_POOL
from bot.rules.sheets.traits import TraitSheet

_MOST_DOTS_IN_A_POWER = 5


class Purchase(NamedTuple):
    what: str  # For example "Strength 2 → 3".
    changes: dict[str, Any]  # These are the sheet's new fields.
    price: Price | None
    was: int = 0  # It starts from this rating.


def higher_rating(sheet: FullSheet, prices: Prices[Any], key: str, rating: int | None) -> Purchase:
    """A key that the sheet lacks becomes a trait of the character's own."""
    label, changes = sheet.raisable().get(key, key), dict[str, Any]()
    if key in sheet.own_pools:
        was = sheet.own_pools[key]
        now = _raised(label, was, rating, MOST_IN_A_POOL)
        changes["own_pools"] = sheet.own_pools | {key: now}
    elif key in sheet.own_traits or key not in sheet.raisable():
        was = sheet.own_traits.get(key, 0)
        now = _raised(label, was, rating, sheet.own_ratings[-1])
        changes["own_traits"] = sheet.own_traits | {key: now}
    else:
        pool = next((each for each in sheet.spendable if each.field == key), None)
        field = pool.max_field if pool else key
        label = pool.bought_as if pool else label
        if (was := getattr(sheet, field)) is None:
            raise Refusal(f"The sheet has no figure of its own for {label}, so none can be raised.")
        changes[field] = now = _raised(label, was, rating, sheet.bounds_of(field)[1])
        if pool:  # The new points come unspent.
            changes[key] = min(getattr(sheet, key) + now - was, max(now, getattr(sheet, key)))
    price = _sum_of(lambda step: prices.of_dot(sheet, key, step), was, now)
    return Purchase(f"{label} {numeral(was)} → {numeral(now)}", changes, price, was)


def _raised(label: str, was: int, rating: int | None, most: int) -> int:
    now = was + 1 if rating is None else rating
    if now <= was:
        raise Refusal(f"{label} is {numeral(was)} already, so {numeral(now)} would not raise it.")
    if now > most:
        raise Refusal(f"{label} goes no higher than {most}.")
    return now


def _sum_of(price_of: Callable[[int], Price | None], was: int, now: int) -> Price | None:
    steps = [price_of(step) for step in range(was + 1, now + 1)]
    known = [each for each in steps if each]
    if len(known) < len(steps):
        return None
    why = " + ".join(str(each.xp) for each in known) if known[1:] else known[0].why
    return Price(sum(each.xp for each in known), why)


def specialty(sheet: FullSheet, prices: Prices[Any], key: str, name: str) -> Purchase:
    if not isinstance(sheet, TraitSheet):
        raise Refusal("This game has no specialties. Leave specialty out.")
    held = [each.strip() for each in sheet.specialties.get(key, "").split(",") if each.strip()]
    if fold(name) in map(fold, held):
        raise Refusal(f"{sheet.label(key)} has the specialty {quoted(name)} already.")
    if key not in sheet.raisable() or not sheet.base_rating(key):
        raise Refusal(f"A specialty needs at least one dot of {sheet.label(key)}.")
    changes = {"specialties": sheet.specialties | {key: ", ".join([*held, name])}}
    what = f"{sheet.label(key)} specialty: {name}"
    return Purchase(what, changes, prices.of_specialty(sheet, key))


def held_as(sheet: FullSheet, name: str) -> Power | None:
    return next((p for p in sheet.known_powers if library_key(p.name) == library_key(name)), None)


def new_power(sheet: FullSheet, prices: Prices[Any], power: Power, rating: int | None) -> Purchase:
    """Learn a power, or add dots to one that has them. `rating` is an unlisted one's level."""
    if power.kind in prices.in_dots:
        return _more_dots(sheet, prices, power, rating)
    if held_as(sheet, power.name):
        raise Refusal(f"The sheet has {power.name} already.")
    if power.kind in (PowerKind.FLAW, PowerKind.ROLL):
        raise Refusal(f"A {power.kind.label} is not bought. /power add adds one.")
    if isinstance(power, Entry):
        if rating not in (None, power.level):
            raise Refusal(f"{power.name} takes its level from the library. Leave rating out.")
        learned = Power(name=power.name, kind=power.kind)
    else:
        learned = power = validated(Power, dict(power) | {"level": rating or 0})
    changes = {"powers": (*sheet.powers, learned)}
    return Purchase(f"{power.name} ({power.kind.label})", changes, prices.of_power(sheet, power))


def _more_dots(sheet: FullSheet, prices: Prices[Any], power: Power, rating: int | None) -> Purchase:
    held = held_as(sheet, power.name)
    was = held.level if held else 0
    # A library's Merit has its own number of dots.
    rating = power.level if rating is None and not held and power.level else rating
    now = _raised(power.name, was, rating, _MOST_DOTS_IN_A_POWER)
    powers = [p.replace(level=now) if held and p.name == held.name else p for p in sheet.powers]
    powers += [] if held else [Power(name=power.name, kind=power.kind, level=now)]
    price = _sum_of(lambda _: prices.of_power(sheet, power), was, now)
    return Purchase(f"{power.name} {was} → {now}", {"powers": tuple(powers)}, price, was)
