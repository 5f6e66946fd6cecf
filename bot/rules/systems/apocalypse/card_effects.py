"""A card's riders become effects on its target and its player, timed from when it was played."""

from collections.abc import Iterable

from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.common.effects import in_secret
from bot.rules.common.powers.checking import check_clause
from bot.rules.common.powers.landing import change_for, named_for
from bot.rules.common.powers.riding import Riders
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.conditions import CONDITION_WITH_ID
from bot.rules.sheets.effects import (
    LASTING,
    NEXT_ROUND_ONLY,
    UNTIL_HEALED,
    Change,
    Effect,
    EffectKind,
)
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse.cards.card import Card
from bot.rules.systems.apocalypse.cards.riders import Lasts, Rider
from bot.rules.systems.apocalypse.sheet import Apocalypse

_TIMERS = {
    Lasts.THIS_ROUND: NEXT_ROUND_ONLY,  # It is next round's timer, once that has begun.
    Lasts.NEXT_ROUND: NEXT_ROUND_ONLY,
    Lasts.COMBAT: LASTING[Span.COMBAT],
    Lasts.UNTIL_HEALED: UNTIL_HEALED,
}


def _timed(effect: Effect, lasts: Lasts | None) -> Effect:
    if not lasts:
        return effect
    timer = _TIMERS[lasts]
    rounds = 1 if timer.in_rounds else None
    return effect.replace(timer=timer.id, rounds=rounds, waiting=lasts is Lasts.NEXT_ROUND)


def _from_card(card: Card, change: Change, lasts: Lasts | None) -> Effect:
    effect = Effect.named(card.name, LASTING[Span.COMBAT], changes=(change,))
    return _timed(effect.replace(kind=EffectKind.CARD), lasts)


def dice_effect(
    ctx: RuleContext[Sheet], holder: RuleContext[Sheet], card: Card, dice: int
) -> Effect | None:
    """The note to the card rules says that a card's "down X Rage" means X dice."""
    change = Change(what="dice", amount=dice)
    return in_secret(ctx, holder, _from_card(card, change, card.lasts)) if dice else None


def riders_for(
    ctx: RuleContext[Apocalypse], holder: RuleContext[Sheet], card: Card, riders: Iterable[Rider]
) -> Riders:
    effects, at_once = [], []
    for clause, lasts, _ in riders:
        if clause.change:
            change = change_for(ctx.sheet, clause, clause.amount.number)
            effects.append(in_secret(ctx, holder, _from_card(card, change, lasts)))
        elif clause.does == "impose" and clause.of in CONDITION_WITH_ID:
            # Anyone can see a condition, and it does not name the card.
            effects.append(_timed(CONDITION_WITH_ID[clause.of].effect(), lasts))
        else:
            at_once.append(clause.replace(of=named_for(ctx.sheet, clause)))
    return Riders(effects=tuple(effects), at_once=tuple(at_once))


def check_card(card: Card) -> None:
    """Any Garou may learn it, so the names in its effects must be on every Garou's sheet."""
    if not (riders := (*card.riders, *card.riders_if_dodged)):
        return
    sheet = Apocalypse.new({"auspice": "ahroun"})
    try:
        for rider in riders:
            check_clause(rider.clause, sheet)
    except Refusal as refusal:
        raise Refusal(f"{card.name}: {refusal.message}") from None
