"""A fighter plays a card, and its target dodges it or takes it."""

from collections.abc import Iterable
from typing import Any, ClassVar

from bot.rules.base.action import Action, Button, Carried, Consequence
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen
from bot.rules.base.text import count
from bot.rules.common.attacks import (
    DAMAGE_OWED,
    DEFENCE_OWED,
    add_wound_effect,
    deal,
    engage,
    require_target,
    source_of,
)
from bot.rules.common.effects import add_effect, evades
from bot.rules.common.pools import adjustable_pool
from bot.rules.common.powers.riding import ApplyWithRiders, Riders
from bot.rules.common.turns import EXTRA_ACTIONS, actions_left
from bot.rules.dice.outcomes import Tone, either
from bot.rules.dice.pool import D10Pool, explain
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.situation import Moment
from bot.rules.sheets.effects import Effect
from bot.rules.sheets.orders import DODGE, TAKE_IT
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse import limits
from bot.rules.systems.apocalypse.card_effects import dice_effect, riders_for
from bot.rules.systems.apocalypse.cards.card import Card
from bot.rules.systems.apocalypse.cards.content import enforced_by
from bot.rules.systems.apocalypse.cards.riders import Rider
from bot.rules.systems.apocalypse.commands import Dodge, PlayCard
from bot.rules.systems.apocalypse.gear import WeaponKind
from bot.rules.systems.apocalypse.hand import cost_of, playable, priced_hand, weapon_for_card
from bot.rules.systems.apocalypse.harm import WOUNDS, Harm
from bot.rules.systems.apocalypse.health import hurt
from bot.rules.systems.apocalypse.offence import dodge_pool
from bot.rules.systems.apocalypse.sheet import MOST_RAGE, PLAYED, Apocalypse
from bot.rules.systems.apocalypse.weapons import harm_of
from bot.rules.systems.garou.pools import RAGE, spend_rage

DODGES = either("Dodged", "Does not dodge")


class PlayedCard(Frozen):
    """This is a card on its way to its target."""

    card: Carried[Card]
    harm: Carried[Harm]
    effect: Carried[Effect | None] = None  # What it does to the target's dice.
    secret: Carried[bool] = False
    played: Carried[Moment | None] = None
    riders: Carried[Riders] = Riders()
    if_dodged: Carried[Riders] = Riders()
    player_if_dodged: Carried[Riders] = Riders()


class TakeCard(Consequence, PlayedCard):
    do: ClassVar = "apocalypse take card"


class DodgeCard(Dodge, PlayedCard):
    do: ClassVar = "apocalypse dodge card"

    def answered_by(self, typed: Action) -> bool:
        return isinstance(typed, Dodge)


def play_card(ctx: RuleContext[Apocalypse], action: PlayCard) -> None:
    if not action.name:
        raise _hand(ctx, action)
    card, sheet = playable(ctx, action.name, action.weapon), ctx.sheet
    weapon = weapon_for_card(ctx, card, action.weapon)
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
    _shift(ctx, card)
    _strike(ctx, card, weapon)
    if own := dice_effect(ctx, ctx, card, card.own_dice):
        add_effect(ctx, own)
    riders_for(ctx, ctx, card, _own(card.riders)).land(ctx, ctx.moment)
    bought = EXTRA_ACTIONS.times(ctx)
    if unused := min(bought, max(0, actions_left(ctx.character))):  # card rule 3
        EXTRA_ACTIONS.set(ctx, bought - unused)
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


def _shift(ctx: RuleContext[Apocalypse], card: Card) -> None:
    """The card pays for the change, which comes before its blow."""
    if not card.shifts_to or ctx.sheet.form is card.shifts_to:
        return
    if ctx.sheet.is_garou and not ctx.sheet.wolf_lost:
        ctx.update(form=card.shifts_to)
        ctx.say(f"Shifts to {card.shifts_to.label}.")
    else:
        ctx.say("They cannot change form, so strike as they are.")


def _strike(ctx: RuleContext[Apocalypse], card: Card, weapon: WeaponKind) -> None:
    target = ctx.target
    garou = target.sheet if target and isinstance(target.sheet, Apocalypse) else None
    harm = harm_of(ctx.sheet.form, weapon, bare_handed=Harm.LETHAL)
    if weapon.silver and garou and garou.is_shifted:
        harm = Harm.AGGRAVATED
    if target and card.aggravated_against == target.sheet.form_now:
        harm = Harm.AGGRAVATED
    meaning = f"{card.damage} {harm} damage, with no soak."  # card rule 4
    if card.dodgeable:  # card rule 6
        meaning += f" Dodging takes {count(card.rage, 'success', 'successes')}."
    ctx.say(meaning)
    if effects := enforced_by(card):
        ctx.say(f"{card.name}: {'; '.join(effects)}.")
    if card.note:
        ctx.say(f"For the GM: {card.note}")
    if target:
        _send(ctx, target, card, harm, silver=weapon.silver)
    elif card.target_dice or _aimed(card.riders) or card.if_dodged:
        ctx.say("It names no one with a sheet, so apply that at the table.")


def _own(riders: Iterable[Rider]) -> list[Rider]:
    return [each for each in riders if each.clause.on_user]


def _aimed(riders: Iterable[Rider]) -> list[Rider]:
    return [each for each in riders if not each.clause.on_user]


def _send(
    ctx: RuleContext[Apocalypse], target: RuleContext[Sheet], card: Card, harm: Harm, silver: bool
) -> None:
    about, effect = source_of(ctx, card.name), dice_effect(ctx, target, card, card.target_dice)
    riders = riders_for(ctx, target, card, _aimed(card.riders))
    if isinstance(target.sheet, Apocalypse):
        played = PlayedCard(
            card=card,
            harm=harm,
            effect=effect,
            secret=ctx.now.secret,
            played=ctx.moment,
            riders=riders,
            if_dodged=riders_for(ctx, target, card, _aimed(card.riders_if_dodged)),
            player_if_dodged=riders_for(ctx, ctx, card, _own(card.riders_if_dodged)),
        )
        _offer_defence(target, played, about)
        return
    rest: dict[str, Any] = {"kind": harm, "silver": silver, "effect": effect, "caused": ctx.moment}
    if card.damage and riders:
        damage = ApplyWithRiders(amount=card.damage, riders=riders, **rest)
        DAMAGE_OWED.offer(target, Button(label=f"Apply {card.damage}", action=damage), about=about)
    elif card.damage:
        deal(target, card.damage, about=about, **rest)
    else:
        if effect:
            add_effect(target, effect)
        riders.land(target, ctx.moment)


def _offer_defence(target: RuleContext[Sheet], played: PlayedCard, about: str) -> None:
    player = target.target_id if played.player_if_dodged and not played.secret else None
    dodge = Button(label="Dodge", action=DodgeCard(**dict(played)), target=player, order=DODGE.id)
    take = Button(label="Take it", action=TakeCard(**dict(played)), order=TAKE_IT.id)
    if not played.card.dodgeable:
        DEFENCE_OWED.offer(target, take, about=about, owed="Take it")
    elif evades(target):
        _was_dodged(target, played)
    else:
        DEFENCE_OWED.offer(target, dodge, take, about=about)


def _was_dodged(ctx: RuleContext[Sheet], played: PlayedCard) -> None:
    """A change to the sheet of a secret card's player would give them away, so a GM makes it."""
    player = None if played.secret else ctx.target
    for rider in played.card.riders_if_dodged:
        holder, text = player if rider.clause.on_user else ctx, f"{played.card.name} was dodged"
        if holder:
            holder.say(
                f"{text}, so {rider}.", to=Audience.GMS if played.secret else Audience.EVERYONE
            )
        else:
            ctx.say(f"{text}. Apply this to its player with /gm state: {rider}.", to=Audience.GMS)
    if player:
        played.player_if_dodged.land(player, played.played)
    played.if_dodged.land(ctx, played.played)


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
    if roll_against_card(ctx, action.card, *dodge_pool(ctx, action), secret=action.secret):
        _was_dodged(ctx, action)
    else:
        take_card(ctx, action)


def take_card(ctx: RuleContext[Apocalypse], played: PlayedCard) -> None:
    before = WOUNDS.level(ctx.sheet, played.harm)
    with ctx.concluding():
        hurt(ctx, played.card.damage, played.harm)
    if played.effect:
        add_wound_effect(ctx, played.effect, played.played, played.harm, before)
    played.riders.land(ctx, played.played, played.harm, before)
