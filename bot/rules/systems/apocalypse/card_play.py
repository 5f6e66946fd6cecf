"""This module covers playing a card, and dodging or taking one."""

from typing import ClassVar

from bot.rules.base.action import Action, Button, Carried, Consequence
from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen
from bot.rules.base.spans import Span
from bot.rules.base.text import count
from bot.rules.common.attacks import (
    DEFENCE_OWED,
    add_wound_effect,
    deal,
    engage,
    require_target,
    source_of,
)
from bot.rules.common.effects import add_effect, in_secret
from bot.rules.common.pools import adjustable_pool
from bot.rules.common.turns import EXTRA_ACTIONS
from bot.rules.dice.outcomes import Tone, either
from bot.rules.dice.pool import D10Pool, explain
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.situation import Moment
from bot.rules.sheets.effects import (
    LASTING,
    NEXT_ROUND_ONLY,
    UNTIL_HEALED,
    Change,
    Effect,
    EffectKind,
)
from bot.rules.sheets.orders import DODGE, TAKE_IT
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse import limits
from bot.rules.systems.apocalypse.cards.card import Ability, Card, Lasts
from bot.rules.systems.apocalypse.cards.content import effects_of
from bot.rules.systems.apocalypse.commands import Dodge, PlayCard
from bot.rules.systems.apocalypse.hand import cost_of, playable, priced_hand
from bot.rules.systems.apocalypse.harm import WOUNDS, Harm
from bot.rules.systems.apocalypse.health import hurt
from bot.rules.systems.apocalypse.offence import dodge_pool
from bot.rules.systems.apocalypse.sheet import MOST_RAGE, PLAYED, Apocalypse
from bot.rules.systems.apocalypse.weapons import WeaponKind, harm_of
from bot.rules.systems.garou.pools import RAGE, spend_rage

DODGES = either("Dodged", "Does not dodge")
_TIMERS = {
    Lasts.NEXT_ROUND: NEXT_ROUND_ONLY,
    Lasts.COMBAT: LASTING[Span.COMBAT],
    Lasts.UNTIL_HEALED: UNTIL_HEALED,
}


class PlayedCard(Frozen):
    """This is a card on its way to its target."""

    card: Carried[Card]
    harm: Carried[Harm]
    effect: Carried[Effect | None] = None  # What it does to the target's dice.
    secret: Carried[bool] = False
    played: Carried[Moment | None] = None


class TakeCard(Consequence, PlayedCard):
    do: ClassVar = "apocalypse take card"


class DodgeCard(Dodge, PlayedCard):
    do: ClassVar = "apocalypse dodge card"

    def answered_by(self, typed: Action) -> bool:
        return isinstance(typed, Dodge)


def play_card(ctx: RuleContext[Apocalypse], action: PlayCard) -> None:
    if not action.name:
        raise _hand(ctx, action)
    card, sheet = playable(ctx, action.name), ctx.sheet
    require_target(ctx, action)
    cost = cost_of(card, sheet)
    spend_rage(ctx, cost)
    limits.CARD.use(ctx)
    if card.rage > (sheet.auspice.base_rage if sheet.auspice else 0):  # card rule 5
        limits.HIGH_CARD.of(card.key).use(ctx)
    if not ctx.now.secret:
        ctx.start(PLAYED, source=card.name)
    working = (
        f"Burns {cost} Rage (card {card.rage} − {card.ability.label} {sheet.dots(card.ability)}"
    )
    working += ", at least 1)" if card.rage <= sheet.dots(card.ability) else ")"
    title = engage(ctx, "Card", action.target)
    ctx.announce(title, card.name, Tone.TENSE, working, kind=EventKind.CARD, amount=cost)
    _place_in_initiative(ctx)
    armed = WeaponKind.PLAIN if card.ability is Ability.MELEE else WeaponKind.NONE
    _strike(ctx, card, WeaponKind(action.weapon or armed))
    if own := _effect_of(ctx, ctx, card, card.own_dice):
        add_effect(ctx, own)
    if unused := EXTRA_ACTIONS.times(ctx):  # Under card rule 3 they cannot be used.
        EXTRA_ACTIONS.renew(ctx)
        ctx.regain(RAGE, unused, MOST_RAGE)
        ctx.say("A card is the round's only offensive action, so Rage for extra ones is refunded.")


def _hand(ctx: RuleContext[Apocalypse], action: PlayCard) -> Refusal:
    if not (hand := priced_hand(ctx)):
        return Refusal(f"{ctx.name} knows no cards. Learn one with /hand add, or use /attack.")
    return Refusal(
        "\n".join([f"{ctx.name}'s hand:", *(label for _, label in hand.values())]),
        (
            Button(label=name, action=action.replace(name=name), target=ctx.target_id)
            for name, (can_play, _) in hand.items()
            if can_play
        ),
    )


def _place_in_initiative(ctx: RuleContext[Apocalypse]) -> None:  # card rule 9
    if (seat := ctx.character.fighting) and seat.initiative is not None:
        shown = "" if seat.secret else f" ({seat.initiative})"
        ctx.say(f"It lands at their place in initiative{shown}.")


def _strike(ctx: RuleContext[Apocalypse], card: Card, weapon: WeaponKind) -> None:
    target = ctx.target
    garou = target.sheet if target and isinstance(target.sheet, Apocalypse) else None
    harm = harm_of(ctx.sheet.form, weapon, bare_handed=Harm.LETHAL)
    if weapon.silver and garou and garou.is_shifted:
        harm = Harm.AGGRAVATED
    meaning = f"{card.damage} {harm} damage, with no soak."  # card rule 4
    if card.dodgeable:  # card rule 6
        meaning += f" Dodging takes {count(card.rage, 'success', 'successes')}."
    ctx.say(meaning)
    if effects := effects_of(card):
        ctx.say(f"{card.name}: {'; '.join(effects)}.")
    if card.note:
        ctx.say(f"For the GM: {card.note}")
    if not target:
        if card.target_dice:
            ctx.say("It names no one with a sheet, so apply that at the table.")
        return
    about, effect = source_of(ctx, card.name), _effect_of(ctx, target, card, card.target_dice)
    if garou:
        played = PlayedCard(
            card=card, harm=harm, effect=effect, secret=ctx.now.secret, played=ctx.moment
        )
        dodge = Button(label="Dodge", action=DodgeCard(**dict(played)), order=DODGE.id)
        take = Button(label="Take it", action=TakeCard(**dict(played)), order=TAKE_IT.id)
        if card.dodgeable:
            DEFENCE_OWED.offer(target, dodge, take, about=about)
        else:
            DEFENCE_OWED.offer(target, take, about=about, owed="Take it")
    elif card.damage:
        rest = {"kind": harm, "silver": weapon.silver, "effect": effect, "caused": ctx.moment}
        deal(target, card.damage, about=about, **rest)
    elif effect:
        add_effect(target, effect)


def roll_against_card(
    ctx: RuleContext[Sheet], card: Card, pool: D10Pool, made_of: str = "", *, secret: bool = False
) -> bool:
    pool = adjustable_pool(ctx, "dodge", pool)
    title, working = "Dodge", explain(pool, made_of)
    if not secret:
        title += f" · {card.name}"
        working += f" · needs {count(card.rage, 'success', 'successes')}"
    return ctx.roll(
        EventKind.DODGE, title, pool, lambda n: n >= card.rage, DODGES, lambda _: working
    ).outcome


def dodge_card(ctx: RuleContext[Apocalypse], action: DodgeCard) -> None:
    if action.how not in (None, "dodge"):  # card rule 6
        raise Refusal("A card can only be dodged. Leave how out.")
    if not roll_against_card(ctx, action.card, *dodge_pool(ctx, action), secret=action.secret):
        take_card(ctx, action)


def take_card(ctx: RuleContext[Apocalypse], played: PlayedCard) -> None:
    before = WOUNDS.level(ctx.sheet, played.harm)
    with ctx.concluding():
        hurt(ctx, played.card.damage, played.harm)
    if played.effect:
        add_wound_effect(ctx, played.effect, played.played, played.harm, before)


def _effect_of(
    ctx: RuleContext[Sheet], target: RuleContext[Sheet], card: Card, dice: int
) -> Effect | None:
    """The note to the card rules says that a card's "down X Rage" means X dice."""
    if not (dice and card.lasts):
        return None
    timer, changes = _TIMERS[card.lasts], (Change(what="dice", amount=dice),)
    effect = Effect.named(card.name, timer, changes=changes).replace(kind=EffectKind.CARD)
    if card.lasts is Lasts.NEXT_ROUND:
        effect = effect.replace(rounds=1, waiting=True)
    return in_secret(ctx, target, effect)
