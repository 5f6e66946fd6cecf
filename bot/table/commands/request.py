"""A request asks something of the table, and a receipt or a question comes back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Self

from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen
from bot.rules.sheets.character import Character
from bot.store import codec
from bot.table.history.boards import Board
from bot.table.history.reading import LoggedAction, Reach
from bot.table.history.recorder import PlayOptions, Recorder
from bot.table.history.seen_actions import SeenListing
from bot.table.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class Receipt:
    action: LoggedAction
    logged: bool = True
    private: bool = False  # It is no one else's business, though it is not a secret.
    calls: tuple[int, ...] = ()  # These members must hear of it, though play does not wait on them.
    board: Board | None = None
    sheet: Character | None = None  # This is to be shown whole.
    reach: Reach = field(default_factory=Reach)
    # The press was on the board posted with this action (0 for none), and is shown only there.
    on_the_board: int | None = None
    erasing: bool = False  # It has begun an erasure, which the service must finish.
    then: "NextStep | None" = None


class Request(Frozen):
    """A request asks for a change. It is plain data, so its button still works after a restart."""

    ask: ClassVar[str]  # This names the class in stored data, and its actions in the log.
    options: PlayOptions = PlayOptions()

    def apply(self, uow: UnitOfWork) -> Receipt:
        raise NotImplementedError

    def recorder(self, uow: UnitOfWork, **settled: Any) -> Recorder:
        """Begin an entry of the log that keeps this request, so that it can be played again.

        `settled` pins whatever depended on the moment, such as which character "mine" was.
        """
        fields = codec.as_json(self.replace(options=PlayOptions(), **settled))
        return Recorder(uow, self.options, {"ask": self.ask, **fields})

    def together_with(self, others: Sequence[Self]) -> Self:
        """Combine the requests that were chosen together from a question's menu."""
        return self

    def filled_in(self, typed: Mapping[str, str]) -> Self:
        """Take what was typed into the blanks of a question's answer."""
        return self


class Answer(NamedTuple):
    """An answer is one of a question's buttons."""

    label: str
    request: Request
    blanks: tuple[str, ...] = ()  # The button first opens a form, which asks for these.


class TableQuestion(Refusal):
    """Nothing has changed, but one press of a button would do it."""

    def __init__(
        self,
        message: str,
        answers: Iterable[Answer],
        taking: SeenListing | None = None,
        most: int = 0,
    ) -> None:
        super().__init__(message)
        self.answers = tuple(answers)
        self.taking = taking or SeenListing()  # These are the actions that would go.
        self.most = most  # Above 0, the question is a menu that takes up to this many answers.


class NextStep(NamedTuple):
    """An answer can lead on to another private question, which follows its reply."""

    id: int  # The question is kept under this, which is the answering interaction's id.
    question: TableQuestion


def confirm(message: str, request: Request, taking: SeenListing | None = None) -> TableQuestion:
    return TableQuestion(message, [Answer("Confirm", request)], taking)
