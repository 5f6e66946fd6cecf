"""Private questions, kept so that their buttons outlive a restart and work only once."""

from typing import Annotated, ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen, read_by, written_with
from bot.table.commands.request import Receipt, Request, TableQuestion
from bot.table.requests import REQUESTS
from bot.table.unit_of_work import UnitOfWork


class OpenQuestion(Frozen):
    requests: tuple[Annotated[Request, read_by("ask"), written_with("ask")], ...]


def keep(uow: UnitOfWork, question: TableQuestion) -> None:
    """The question takes the id of the interaction that raised it."""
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
        return first.together_with(others).apply(uow)
