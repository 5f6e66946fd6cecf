"""This lets a server list the cards and add its own."""

from bot.rules.base.text import signed
from bot.rules.engine.content import Content
from bot.rules.systems.apocalypse.cards import spreadsheet
from bot.rules.systems.apocalypse.cards.card import Card, Lasts


def effects_of(card: Card) -> list[str]:
    """Describe the form that a card needs, and what it does to dice."""
    lasts = "for this combat" if card.lasts is Lasts.COMBAT else card.lasts
    dice = [(card.target_dice, "the target"), (card.own_dice, "its player")]
    phrases = [
        f"{signed(n)} {'die' if abs(n) == 1 else 'dice'} for {who} {lasts}" for n, who in dice if n
    ]
    if card.form:
        name = card.form.removeprefix("not ").title()
        phrases.insert(0, f"not in {name}" if card.form.startswith("not ") else f"only in {name}")
    return phrases


def summary(card: Card) -> list[str]:
    figures = f"{card.ability.label}, Rage {card.rage}, {card.damage} damage"
    return [figures, *effects_of(card), *filter(None, [card.note])]


CARDS = Content(
    name="cards",
    noun="card",
    about="This server's own combat cards",
    model=Card,
    most=spreadsheet.MAX_CARDS,
    built_in=spreadsheet.built_in,
    summary=summary,
    read_file=spreadsheet.read_file,
    write_file=spreadsheet.write_cards,
    once_removed="Hands that hold it keep its name, but cannot play it.",
)
