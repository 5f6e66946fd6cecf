"""A character has a sheet, a place in any combat, open prompts and marks of limits used."""

from datetime import datetime
from typing import Self

from bot.rules.base.action import Button
from bot.rules.base.model import Frozen
from bot.rules.base.spans import Span
from bot.rules.sheets.approval import Approval
from bot.rules.sheets.orders import Orders
from bot.rules.sheets.sheet import AnySheet

PARTY, FOES, NEUTRAL = "party", "foes", "neutral"


class Prompt(Frozen):
    """A prompt is a set of buttons, of which one can be pressed, once.

    They live on the character, so an undo or an override kills or revives them with the rest.
    """

    kind: str  # The id of its `PromptKind`.
    action: int  # The number of the action that offered it.
    nth: int | None = None  # For a kind that stacks, this tells apart those of one action.
    buttons: tuple[Button, ...]
    until: Span | None
    owed: str = ""  # What the board says that play is waiting for.
    about: str = ""  # What brought it on, to tell it from others like it.
    faces: str = ""  # Dice that were entered with the attack, and are left for its later rolls.

    @property
    def stacks(self) -> bool:
        return self.nth is not None

    @property
    def key(self) -> str:
        """No two prompts of a character share a key. Posted buttons carry it, so its form stays."""
        if not self.stacks:
            return self.kind
        return f"n{self.action}.{self.nth}" if self.nth else f"n{self.action}"

    @property
    def is_a_blow(self) -> bool:
        """Each step of an attack is owed, and waits beside any others."""
        return bool(self.owed) and self.stacks

    @property
    def gm_only(self) -> bool:
        return all(button.gm for button in self.buttons if not button.closed)


class Mark(Frozen):
    """A mark records that a character has used something limited."""

    limit: str  # The id of its `Limit`.
    about: str = ""  # Which one it was, for a limit that holds for each card or each attacker.
    until: Span
    times: int = 1
    action: int
    at: datetime
    anywhere: bool = False  # It holds outside a combat too, until the character's own next round.


class Seat(Frozen):
    channel: int
    side: str
    joined: int
    initiative: int | None = None
    secret: bool = False
    down: bool = False
    # Whoever leaves keeps the seat, so that rejoining resets no limit and the end reaches them.
    left_in_round: int | None = None
    target: int | None = None  # This is whom they last attacked.
    has_held: tuple[int, ...] = ()  # They have taken hold of these, who may since have got free.
    held_by: int | None = None  # This is who last took hold of them.


class Character(Frozen):
    id: int
    name: str
    owner: int
    npc: bool = False
    temporary: bool = False  # An extra or a copy is deleted when its combat ends.
    sheet: AnySheet
    seat: Seat | None = None
    marks: tuple[Mark, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    orders: Orders = Orders()
    approval: Approval = Approval()
    as_of: int = 0  # They have caught up with every night and session up to this action.
    table: int | None = None  # They keep this table's clock. Earlier formats stored none.
    day: int = 0  # Their table's clock showed this day when they last caught up.
    sessions: int = 0  # It had counted this many sessions then.
    met_in: tuple[int, ...] = ()  # A GM has put this NPC in these channels' scenes.
    library_stamp: int = 0  # Their sheet has the server's own powers as they were at this stamp.

    @property
    def fighting(self) -> Seat | None:
        return self.seat if self.seat and self.seat.left_in_round is None else None

    @property
    def default_side(self) -> str:
        return FOES if self.npc else PARTY

    def prompt(self, key: str | None) -> Prompt | None:
        return next((prompt for prompt in self.prompts if prompt.key == key), None)

    def without_prompts(self, *keys: str | None) -> Self:
        if not (keys and self.prompts):
            return self
        kept = tuple(prompt for prompt in self.prompts if prompt.key not in keys)
        return self if len(kept) == len(self.prompts) else self.replace(prompts=kept)

    @property
    def down(self) -> str | None:
        """Say why they cannot act, in words that finish "Ash is …"."""
        return self.sheet.down or ("marked down" if self.seat and self.seat.down else None)

    @property
    def standing(self) -> bool:
        return self.sheet.standing and not (self.seat and self.seat.down)
