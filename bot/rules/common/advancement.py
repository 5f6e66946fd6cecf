"""`/xp spend` finds what was meant, shows its price, and buys it once that is confirmed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, ClassVar

from bot.rules.base.action import Button, SheetChange
from bot.rules.base.errors import Question, Refusal, checked_name, validated
from bot.rules.base.fields import Values, number_field, text_field
from bot.rules.base.model import Frozen
from bot.rules.base.text import near_matches, qualified, quoted, slug, unlabelled
from bot.rules.common import purchases
from bot.rules.common.library_names import suggest_names, with_library
from bot.rules.common.powers.checking import check_typed
from bot.rules.common.purchases import Purchase
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.system import ask_if_meant
from bot.rules.engine.trials import refusal_of
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Power
from bot.rules.sheets.prices import Prices

Buyer = RuleContext[FullSheet]
_MOST_MEANINGS, _ALIKE = 8, 0.75
_AGAIN = "Use /xp spend again."


class Quote(Frozen):
    """The player confirmed this price, for a purchase that starts from this rating."""

    xp: int
    was: int = 0


class SpendXp(SheetChange):
    do: ClassVar = "xp spend"
    command: ClassVar = "xp spend"
    spends_xp: ClassVar = True
    trait: str = text_field("The trait to raise, or the Gift or other power to learn", 200)
    rating: int | None = number_field("The new rating, if not one higher", -999, 999, default=None)
    price: int | None = number_field(
        "The XP to pay, if the game has no price or your table has its own",
        1,
        9_999_999,
        default=None,
    )
    specialty: str = text_field("Buy this specialty in the trait, and not a dot", 50, default="")
    # A question's answer says which sort of thing the name is.
    as_trait: bool = False
    as_power: PowerKind | None = None
    agreed: Quote | None = None


def spend_xp(ctx: RuleContext[Any], action: SpendXp) -> None:
    if not isinstance(ctx.sheet, FullSheet):
        raise Refusal(f"{ctx.name} has no full sheet, and so no XP.")
    action = _as_meant(ctx, action)
    purchase = _purchase(ctx, action)
    sheet = with_library(ctx, validated(type(ctx.sheet), dict(ctx.sheet) | purchase.changes))
    check_typed(sheet, ctx.sheet)
    xp, have, usual = _xp_for(purchase, action), ctx.sheet.xp, purchase.price
    if xp > have:
        raise Refusal(f"{purchase.what} costs {xp:,} XP, and {ctx.name} has {have:,}.")
    remark = f"the usual price is {usual.xp}" if usual and usual.xp != xp else ""
    if not action.agreed:
        cost = qualified(f"{xp:,} XP", remark or (usual.why if usual else ""))
        question = (
            f"{purchase.what} costs {cost}. {ctx.name} has {have:,}, and would keep {have - xp:,}."
        )
        doubts = [why for field, why in sheet.implausible() if field in purchase.changes]
        question += f" Is that right? {' '.join(doubts)}" if doubts else ""
        agreed = action.replace(agreed=Quote(xp=xp, was=purchase.was))
        raise ask_if_meant(question, "Confirm", agreed)
    ctx.update_character(sheet=sheet.replace(xp=have - xp, xp_spent=ctx.sheet.xp_spent + xp))
    ctx.announce(
        "XP spent",
        qualified(f"{purchase.what}, for {xp:,} XP", remark),
        Tone.GOOD,
        kind=EventKind.XP_SPENT,
        amount=xp,
        audience=ctx.knows_numbers,
    )
    if ctx.character.npc:
        ctx.announce("Sheet edited", "By the GM")


def _xp_for(purchase: Purchase, action: SpendXp) -> int:
    """The sheet may have changed since the price was shown, by later play or by a rewrite."""
    agreed, what = action.agreed, purchase.what
    if agreed and agreed.was != purchase.was:
        raise Refusal(f"That rating has changed since it was priced at {agreed.was}. {_AGAIN}")
    known = purchase.price or agreed
    if not (xp := action.price or (known.xp if known else 0)):
        raise Refusal(f"{what} has no listed price. Agree one with your GM, and give it in price.")
    if agreed and xp > agreed.xp:
        raise Refusal(f"{what} now costs {xp:,} XP, and {agreed.xp:,} was agreed. {_AGAIN}")
    return xp


def _prices(ctx: Buyer) -> Prices[Any]:
    return ctx.resolution.rules.prices_of(ctx.sheet)


def _purchase(ctx: Buyer, action: SpendXp) -> Purchase:
    sheet, prices, name = ctx.sheet, _prices(ctx), action.trait
    if action.specialty:
        if action.as_power or action.rating is not None:
            raise Refusal("A specialty goes with a trait, and takes no rating.")
        return purchases.specialty(sheet, prices, name, checked_name(action.specialty))
    if not action.as_power:
        return purchases.higher_rating(sheet, prices, name, action.rating)
    power = _power_called(ctx, name, action.as_power) or Power(name=name, kind=action.as_power)
    return purchases.new_power(sheet, prices, power, action.rating)


def _power_called(ctx: Buyer, name: str, kind: PowerKind | None = None) -> Power | None:
    shared = ctx.library.powers.of_game(ctx.sheet.system)
    return purchases.held_as(ctx.sheet, name) or ctx.sheet.entry_for(name, kind, shared)


def _traits_by_name(sheet: FullSheet) -> dict[str, str]:
    """Map each way of typing a rating to its key."""
    raisable = sheet.raisable()
    names = {name: key for name, key in sheet.other_names.items() if key in raisable}
    for pool in sheet.spendable:
        if pool.field in raisable:
            spelt = (pool.max_field, sheet.field_label(pool.max_field))
            names |= dict.fromkeys(map(slug, spelt), pool.field)
    return names | {slug(name): key for key, label in raisable.items() for name in (key, label)}


def _as_meant(ctx: Buyer, action: SpendXp) -> SpendXp:
    """Settle which trait or power the name is, and ask if that is not plain."""
    if action.as_trait or action.as_power:
        return action
    traits = _traits_by_name(ctx.sheet)
    for name in (action.trait, unlabelled(action.trait)):
        key, power = traits.get(slug(name)), _power_called(ctx, name)
        if meanings := _meanings(ctx, action, filter(None, [key]), filter(None, [power])):
            if len(meanings) > 1 and not action.specialty:
                raise _asking(f"Which {quoted(name)} is that?", meanings)
            return next(iter(meanings.values()))
    raise _not_found(ctx, action, traits)


def _meanings(
    ctx: Buyer, action: SpendXp, keys: Iterable[str], powers: Iterable[Power]
) -> dict[str, SpendXp]:
    """Map a label for each of these traits and powers to the action that buys it."""
    labels = ctx.sheet.raisable()
    traits = {labels[key]: action.replace(trait=key, as_trait=True) for key in keys}
    return traits | {
        f"{each.name} ({each.kind.label})": action.replace(trait=each.name, as_power=each.kind)
        for each in powers
    }


def _asking(question: str, answers: Mapping[str, SpendXp]) -> Question:
    return Question(question, (Button(label=k, action=each) for k, each in answers.items()))


def _not_found(ctx: Buyer, action: SpendXp, traits: Mapping[str, str]) -> Refusal:
    sheet, name = ctx.sheet, checked_name(action.trait)
    typed, fields = slug(name), {slug(each): each for each in sheet.editable()}
    if field := sheet.other_names.get(typed) or fields.get(typed):
        return Refusal(f"XP cannot raise {ctx.name}'s {sheet.field_label(field)}.")
    begun = [each for each in traits if typed and each.startswith(typed)]
    keys = dict.fromkeys(traits[each] for each in (*begun, *near_matches(typed, traits, 3, _ALIKE)))
    alike = sheet.entries_like(name, ctx.library.powers.of_game(sheet.system), _ALIKE)
    near = _meanings(ctx, action, [*keys][:_MOST_MEANINGS], alike)
    own = action.replace(trait=name.title() if name.islower() else name)
    kinds = (sheet.own_kind_of_power, *_prices(ctx).unlisted)
    new = {"A new trait": own.replace(as_trait=True)}
    new |= {f"A new {kind.label}": own.replace(as_power=kind) for kind in kinds}
    lacks = f"Neither the sheet nor the library has {quoted(name)}."
    if action.price:
        return _asking(f"{lacks} What is it?", near | new)
    question = _asking(f"{lacks} Which is it? For anything else, give a price too.", near | new)
    if near or not all(refusal_of(ctx.resolution, ctx.who, each) for each in question.buttons):
        return question
    return Refusal(f"{lacks} Check the spelling. To buy something new, give a price too.")


def suggest_purchases(ctx: RuleContext[Any], typed: str) -> Values:
    """Offer what could be bought, each with its price. Leave out whatever is barred."""
    if not isinstance(sheet := ctx.sheet, FullSheet):
        return {}
    labels, prices = sheet.raisable(), _prices(ctx)
    offers: dict[str, str] = {}

    def offer(name: str, purchase: Purchase) -> None:
        bought = purchase.what.rpartition(name)[2].strip(" ()")
        cost = f"{purchase.price.xp} XP" if purchase.price else "name the price"
        offers.setdefault(name, f"{name}: {bought}, {cost}")

    for key in (key for key, label in labels.items() if slug(typed) in slug(label)):
        with suppress(Refusal):
            offer(labels[key], purchases.higher_rating(sheet, prices, key, None))
    for power in filter(None, (_power_called(ctx, name) for name in suggest_names(ctx, typed))):
        with suppress(Refusal):
            offer(power.name, purchases.new_power(sheet, prices, power, None))
    return offers
