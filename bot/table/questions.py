"""Private questions are stored, so that their buttons outlive a restart and work only once."""

from typing import Annotated, ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen, by_unique_name, read_by, written_with
from bot.table.approval.reviewing import ShowWaiting, Verdict
from bot.table.commands.acting import Play
from bot.table.commands.characters import UseSheet
from bot.table.commands.content import AddItems
from bot.table.commands.encounters import SaveEncounter
from bot.table.commands.joining import JoinCombat
from bot.table.commands.logged import LOGGED
from bot.table.commands.play import TypedCommand
from bot.table.commands.request import Receipt, Request, TableQuestion
from bot.table.commands.settings import SetTable
from bot.table.commands.sharing import SharePower
from bot.table.rewriting.override import Override
from bot.table.rewriting.undo import Undo
from bot.table.transfer.erasure import EraseMember
from bot.table.transfer.importing import ImportSheet
from bot.table.unit_of_work import UnitOfWork

# A question's button can stand for any of these requests.
_KEPT: tuple[type[Request], ...] = (
    *LOGGED,
    Play,
    TypedCommand,
    JoinCombat,
    SaveEncounter,
    UseSheet,
    Undo,
    Override,
    SetTable,
    AddItems,
    SharePower,
    EraseMember,
    ImportSheet,
    ShowWaiting,
    Verdict,
)
REQUESTS = by_unique_name(((kind.ask, kind) for kind in _KEPT), "requests")


class OpenQuestion(Frozen):
    requests: tuple[Annotated[Request, read_by("ask"), written_with("ask")], ...]


def keep(uow: UnitOfWork, question: TableQuestion) -> None:
    """Store a question under the id of the interaction that raised it."""
    requests = tuple(answer.request for answer in question.answers)
    if unlisted := [request.ask for request in requests if request.ask not in REQUESTS]:
        raise TypeError(f"a question cannot keep the request {unlisted[0]!r}")
    caller = uow.caller
    uow.store.questions.keep(
        caller.interaction, caller.user, uow.at, OpenQuestion(requests=requests)
    )


class AnswerQuestion(Request):
    ask: ClassVar = "answer"
    question: int
    chosen: tuple[int, ...]
    typed: tuple[tuple[str, str], ...] = ()  # Each is a blank of the answer, and its text.

    def apply(self, uow: UnitOfWork) -> Receipt:
        asked = uow.store.questions.take(
            self.question, uow.caller.user, OpenQuestion, {"ask": REQUESTS}
        )
        if not asked or max(self.chosen) >= len(asked.requests):
            raise Refusal(
                "That question has expired, is answered already, or is not yours. "
                "Type the command again."
            )
        first, *others = (asked.requests[index] for index in self.chosen)
        if self.typed:
            first = first.filled_in(dict(self.typed))
        receipt = first.together_with(others).apply(uow)
        if receipt.then:
            keep(uow, receipt.then.question)
        return receipt
