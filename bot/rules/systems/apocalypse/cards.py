"""Playing a card, and dodging or taking one."""

from typing import cast

from bot.rules.action import Action
from bot.rules.cards.card import Ability, Card, Lasts
from bot.rules.character import Button
from bot.rules.commands import Dodge, PlayCard
from bot.rules.fighting import deal, engage
from bot.rules.garou.pools import spend_rage
from bot.rules.model import Span
from bot.rules.pool import D10Pool, explain
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone, either
from bot.rules.sheet import Sheet
from bot.rules.systems.apocalypse.hand import cost_of, playable, priced_hand
from bot.rules.systems.apocalypse.health import fears_silver, hurt
from bot.rules.systems.apocalypse.offence import WEAPONS, Weapon, dodge_pool, harm_of
from bot.rules.systems.apocalypse.sheet import MOST_EFFECTS, Apocalypse, Effect, Harm
from bot.rules.systems.apocalypse.system import system
from bot.rules.turn import Turn
from bot.rules.words import count, signed

DODGES = either("Dodged", "Does not dodge")


class TakeCard(Action):
    do: str = "apocalypse take card"
    card: Card
    harm: Harm


class DodgeCard(Dodge):
    do: str = "apocalypse dodge card"
    card: Card
    harm: Harm


@system.on(
    PlayCard,
    "Play a combat card; bare, see your hand",
    name=lambda turn: {name: label for name, (_, label) in priced_hand(turn).items()},
    target=None,
    weapon=WEAPONS,
)
def play_card(turn: Turn[Apocalypse], action: PlayCard) -> None:
    if not action.name:
        raise _hand(turn, action)
    card, sheet = playable(turn, action.name), turn.sheet
    cost = cost_of(card, sheet)
    spend_rage(turn, cost)
    turn.mark("card", Span.ROUND)
    if card.rage > sheet.auspice.base_rage:  # card rule 5
        turn.mark(f"card {card.key}", Span.COMBAT)
    turn.update(played=card.name)
    working = (
        f"Burns {cost} Rage (card {card.rage} − {card.ability.label} {sheet.dots(card.ability)}"
    )
    working += ", at least 1)" if card.rage <= sheet.dots(card.ability) else ")"
    turn.announce(engage(turn, "Card", action.target), card.name, Tone.TENSE, working)
    _place_in_initiative(turn)
    armed = Weapon.PLAIN if card.ability is Ability.MELEE else Weapon.NONE
    _strike(turn, card, Weapon(action.weapon or armed))
    _affect(turn, card, card.own_dice, healed_at=0)


def _hand(turn: Turn[Apocalypse], action: PlayCard) -> Refusal:
    if not (hand := priced_hand(turn)):
        return Refusal(f"{turn.name} knows no cards. Learn one with /hand add, or use /attack.")
    target = turn.target.who if turn.target else None
    return Refusal(
        "\n".join([f"{turn.name}'s hand:", *(label for _, label in hand.values())]),
        (
            Button(label=name, action=action.but(name=name), target=target)
            for name, (can_play, _) in hand.items()
            if can_play
        ),
    )


def _place_in_initiative(turn: Turn[Apocalypse]) -> None:  # card rule 9
    if (seat := turn.character.fighting) and seat.initiative is not None:
        shown = "" if seat.secret else f" ({seat.initiative})"
        turn.say(f"It lands at their place in initiative{shown}.")


def _strike(turn: Turn[Apocalypse], card: Card, weapon: Weapon) -> None:
    target = turn.target
    garou = (
        cast(Turn[Apocalypse], target) if target and isinstance(target.sheet, Apocalypse) else None
    )
    harm = harm_of(turn.sheet.form, weapon, bare_handed=Harm.LETHAL)
    if weapon.silver and garou and fears_silver(garou.sheet):
        harm = Harm.AGGRAVATED
    dodging = f"Dodging takes {count(card.rage, 'success', 'successes')}."  # card rule 6
    turn.say(f"{card.damage} {harm} damage, with no soak. " + dodging * card.dodgeable)  # rule 4
    if card.note:
        turn.say(f"For the GM: {card.note}")
    if garou:
        dodge = Button(label="Dodge", action=DodgeCard(card=card, harm=harm))
        take = Button(label="Take it", action=TakeCard(card=card, harm=harm))
        owed = f"{'Dodge or ' * card.dodgeable}Take it"
        garou.offer(None, *[dodge] * card.dodgeable, take, owed=owed, until=Span.SCENE)
        return
    if card.target_dice:
        turn.say(f"If it lands, the target has {signed(card.target_dice)} dice ({card.lasts}).")
    deal(target, card.damage, kind=harm, silver=weapon.silver)


def roll_against_card(turn: Turn[Sheet], card: Card, pool: D10Pool, made_of: str = "") -> bool:
    working = f"{explain(pool, made_of)} · needs {count(card.rage, 'success', 'successes')}"
    title = f"Dodge · {card.name}"
    return turn.check(title, pool, lambda n: n >= card.rage, DODGES, lambda _: working)


@system.on(DodgeCard)
def dodge_card(turn: Turn[Apocalypse], action: DodgeCard) -> None:
    if not roll_against_card(turn, action.card, *dodge_pool(turn, action)):
        take_card(turn, TakeCard(card=action.card, harm=action.harm))


@system.on(TakeCard)
def take_card(turn: Turn[Apocalypse], action: TakeCard) -> None:
    before = turn.sheet.damage
    hurt(turn, action.card.damage, action.harm)
    _affect(turn, action.card, action.card.target_dice, healed_at=before)


def _affect(turn: Turn[Apocalypse], card: Card, dice: int, healed_at: int) -> None:
    """The note to the rules: a card's "down X Rage" is X dice."""
    if dice and card.lasts:
        waiting = card.lasts is Lasts.NEXT_ROUND
        effect = Effect(
            card=card.name, dice=dice, lasts=card.lasts, waiting=waiting, healed_at=healed_at
        )
        turn.update(effects=(*turn.sheet.effects, effect)[-MOST_EFFECTS:])
