"""Private questions, kept so that their buttons outlive a restart and work only once."""

from pydantic import TypeAdapter

from bot.rules.refusal import Refusal
from bot.store import schema
from bot.table.desk import Desk
from bot.table.request import Done, Option, Question, Request

_OPTIONS = TypeAdapter(tuple[Option, ...])


def keep(desk: Desk, question: Question) -> None:
    """The question takes the id of the interaction that raised it."""
    desk.rows.put(
        schema.questions,
        question_id=desk.caller.interaction,
        user_id=desk.caller.user,
        asked_at=int(desk.at.timestamp()),
        doc=_OPTIONS.dump_json(question.options).decode(),
    )


class Answer(Request):
    ask: str = "answer"
    question: int
    index: int

    def apply(self, desk: Desk) -> Done:
        row = desk.rows.one(schema.questions, question_id=self.question, user_id=desk.caller.user)
        options = _OPTIONS.validate_json(row.doc) if row else ()
        if self.index >= len(options):
            raise Refusal(
                "That question is answered already, or not yours. Type the command again."
            )
        desk.rows.delete(schema.questions, question_id=self.question)
        return options[self.index].request.apply(desk)
