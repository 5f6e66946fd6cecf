"""Cards are kept in a spreadsheet, with a column for each of their fields."""

from functools import cache, partial
from importlib.resources import files

from bot.rules.base.errors import validated
from bot.rules.engine.spreadsheets import Layout
from bot.rules.systems.apocalypse.cards.card import Card

MAX_CARDS = 1_000
_LAYOUT = Layout[Card](
    name="cards",
    columns=tuple(Card.model_fields),
    required=tuple(name for name, field in Card.model_fields.items() if field.is_required()),
    numbers=("rage", "damage", "target_dice", "own_dice"),
    most=MAX_CARDS,
    make=partial(validated, Card),
)
read_cards, read_file, write_cards = _LAYOUT.read, _LAYOUT.read_file, _LAYOUT.write


@cache
def built_in() -> dict[str, Card]:
    cards = read_cards(files(__package__).joinpath("cards.csv").read_text("utf-8"))
    return {card.key: card for card in cards}
