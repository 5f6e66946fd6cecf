"""The cards that a character knows, and what each would cost now."""

from bot.rules.cards.card import Card
from bot.rules.commands import Forget, Learn
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone
from bot.rules.system import Values
from bot.rules.systems.apocalypse.offence import check_can_strike
from bot.rules.systems.apocalypse.sheet import Apocalypse, Known
from bot.rules.systems.apocalypse.system import system
from bot.rules.turn import Turn
from bot.rules.words import count, fold, quoted, unlabelled


def cost_of(card: Card, sheet: Apocalypse) -> int:
    return max(1, card.rage - sheet.dots(card.ability))  # card rule 2


def _held(sheet: Apocalypse, card: Card) -> int:
    return sum(known.ability is card.ability for known in sheet.hand)


def _known(turn: Turn[Apocalypse], name: str) -> Known:
    hand = {fold(known.name): known for known in turn.sheet.hand}
    if known := hand.get(fold(name)) or hand.get(fold(unlabelled(name))):
        return known
    raise Refusal(f"{quoted(name)} is not in {turn.name}'s hand. Learn cards with /hand add.")


def playable(turn: Turn[Apocalypse], name: str) -> Card:
    """The card, or a refusal that says why it cannot be played now."""
    sheet, known = turn.sheet, _known(turn, name)
    if not (card := turn.now.cards.get(fold(known.name))):
        raise Refusal(f"{known.name} is no longer a card in this server. Use /hand remove.")
    if sheet.frenzy:  # card rule 8
        raise Refusal("No card can be played in frenzy. Use /attack.")
    check_can_strike(turn)
    if turn.used("attacks"):  # card rule 3
        raise Refusal("Already attacked this round, and a card must be the only offensive action.")
    if max(1, _held(sheet, card)) > sheet.dots(card.ability):  # card rule 1
        raise Refusal(f"More {card.ability.label} cards in hand than dots. Use /hand remove.")
    if not card.allows(sheet.form):
        needs = card.form.title().replace("Not", "a form other than")
        raise Refusal(f"{card.name} needs {needs}. Use /shift.")
    if turn.used(f"card {card.key}"):  # card rule 5
        raise Refusal(
            f"{card.name} is over the auspice's base Rage: once a combat, and it is used."
        )
    if turn.used("gnosis"):
        raise Refusal("Gnosis was used this round, so no Rage until the next /round.")
    if (cost := cost_of(card, sheet)) > sheet.rage:
        raise Refusal(f"{card.name} costs {cost} Rage, and {turn.name} has {sheet.rage}.")
    return card


def priced_hand(turn: Turn[Apocalypse]) -> dict[str, tuple[bool, str]]:
    """Whether each card can be played, with its cost or the reason why not."""
    hand = {}
    for name in turn.sheet.card_names():
        try:
            card = playable(turn, name)
            hand[name] = (
                True,
                f"{name}: costs {cost_of(card, turn.sheet)} Rage, {card.damage} damage",
            )
        except Refusal as why:
            hand[name] = (
                False,
                f"{name}: {why.message.removeprefix(f'{name} ').replace(': ', ', ')}",
            )
    return hand


def _learnable(turn: Turn[Apocalypse]) -> Values:
    sheet = turn.sheet
    cards = sorted(turn.now.cards.values(), key=lambda c: (not sheet.dots(c.ability), c.key))
    return {
        card.name: f"{card.name}: {card.ability.label}, Rage {card.rage}, {card.damage} damage,"
        f" costs you {cost_of(card, sheet)}"
        for card in cards
        if card.name not in sheet.card_names()
    }


@system.on(Learn, "Learn a card for each dot of Brawl, Melee or Kailindo", card=_learnable)
def learn(turn: Turn[Apocalypse], action: Learn) -> None:
    sheet = turn.sheet
    cards = turn.now.cards
    if not (card := cards.get(fold(action.card)) or cards.get(fold(unlabelled(action.card)))):
        raise Refusal(f"There is no card called {quoted(action.card)}. See /gm cards list.")
    if card.key in map(fold, sheet.card_names()):
        raise Refusal(f"{card.name} is already in {turn.name}'s hand.")
    if _held(sheet, card) >= (dots := sheet.dots(card.ability)):  # card rule 1
        raise Refusal(
            f"{card.ability.label} {dots} allows {count(dots, f'{card.ability.label} card')}. "
            f"Use /hand remove, or raise {card.ability} with /sheet set."
        )
    turn.update(hand=(*sheet.hand, Known(name=card.name, ability=card.ability)))
    working = f"{card.name}: costs {cost_of(card, sheet)} Rage, {card.damage} damage"
    turn.announce("Hand", "Learns a card", Tone.GOOD, working)


@system.on(Forget, "Give up a card", card=lambda turn: {n: n for n in turn.sheet.card_names()})
def forget(turn: Turn[Apocalypse], action: Forget) -> None:
    known = _known(turn, action.card)
    if turn.combat and not turn.now.by_gm:
        raise Refusal("In a combat, only a GM can take a card out of a hand.")
    turn.update(hand=tuple(card for card in turn.sheet.hand if card != known))
    turn.announce("Hand", "Gives up a card", working=known.name)
