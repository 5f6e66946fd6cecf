"""What can be asked of the table, and what comes back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, SerializeAsAny

from bot.rules.character import Character
from bot.rules.model import Frozen, Kinds, flag, typed
from bot.rules.moon import Phase
from bot.rules.refusal import Refusal
from bot.rules.situation import Combat
from bot.table.desk import Desk
from bot.table.entry import Entry

_REQUESTS = Kinds("ask")


class Manner(Frozen):
    """The options that every play command takes, besides the character."""

    note: str = typed("Shown with the result", 300, default="")
    faces: str = typed("Dice rolled at the table, in order: 55, or 98 40", 1_000, default="")
    secret: bool = flag("Only you see the reply")


class Board(NamedTuple):
    combat: Combat
    moon: Phase
    fighters: list[Character]


@dataclass(frozen=True)
class Done:
    entry: Entry
    logged: bool = True
    private: bool = False  # no one else's business, though not a secret
    board: Board | None = None
    sheet: Character | None = None  # to be shown whole
    taken: Sequence[Entry] = ()  # by an undo or an override, oldest first


class Request(Frozen):
    """A change. It is plain data, so that a button can stand for one across a restart."""

    ask: str
    manner: Manner = Manner()

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        _REQUESTS.add(cls)

    def apply(self, desk: Desk) -> Done:
        raise NotImplementedError


class Option(Frozen):
    label: str
    request: Annotated[SerializeAsAny[Request], BeforeValidator(_REQUESTS.revive)]


class Question(Refusal):
    """Nothing has changed, but one press of a button would do it."""

    def __init__(
        self, message: str, options: Iterable[Option], taking: Sequence[Entry] = ()
    ) -> None:
        super().__init__(message)
        self.options = tuple(options)
        self.taking = taking  # the actions that would go


def confirm(message: str, request: Request, taking: Sequence[Entry] = ()) -> Question:
    return Question(message, [Option(label="Confirm", request=request)], taking)
