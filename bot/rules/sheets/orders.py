"""A standing order says what a character does without being asked."""

from dataclasses import dataclass

from bot.rules.base.model import Frozen

DEFENCE_CHOICES = {
    "ask": "Ask me",
    "dodge": "Dodge",
    "block": "Block, or fight back",
    "take": "Take it",
}
FRENZY_CHOICES = {
    "ask": "Ask me",
    "berserk": "Berserk",
    "fox": "Fox",
    "halt": "Halt it, or hold Crinos, for 1 Willpower",
}


@dataclass(frozen=True)
class Order:
    """An order is one choice of `/orders`. It presses the button that has its id."""

    id: str
    label: str
    spends: bool = False  # Only a character's own player can give an order that spends a point.


ASK = Order("ask", "Ask me")
DODGE = Order("dodge", "Dodge")
TAKE_IT = Order("take", "Take it")


class Orders(Frozen):
    """These are the ids of the orders that a character has been given."""

    defence: str | None = None
    frenzy: str | None = None
