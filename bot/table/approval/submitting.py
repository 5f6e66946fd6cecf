"""`/sheet submit` first shows the creation check and any GM's note, or says what waits."""

from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.sheets.approval import Stage
from bot.rules.sheets.character import Character
from bot.table.commands.approving import Submit, Withdraw
from bot.table.commands.characters import actor
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.history.reading import log_of
from bot.table.oversight import Oversight, oversight_of
from bot.table.queries.creation import findings
from bot.table.unit_of_work import UnitOfWork, Who


def notes_on(uow: UnitOfWork, character: Character) -> list[str]:
    """Quote what the GMs said when they sent something back, unless it has been erased."""
    stored = log_of(uow).numbered(character.approval.sent_back_in)
    return [
        f"{entry.members.get(entry.user) or 'A GM'} wrote in #{entry.number}: “{entry.note}”"
        for _, entry in stored
        if entry.note
    ]


class CheckAndSubmit(Request):
    ask: ClassVar = "check and submit"
    who: Who = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        character = actor(uow, self.who)
        if character.approval.stage is not Stage.DRAFT:
            raise self._how_it_stands(uow, character)
        if oversight_of(uow) is Oversight.NONE:
            raise Refusal(f"No table here approves sheets, so {character.name} can play as is.")
        submit = Submit(who=character.id)
        if lines := [*notes_on(uow, character), *findings(uow, uow.present(character))]:
            question = "\n".join([*lines, f"Submit {character.name} as is?"])
            raise TableQuestion(question, [Answer("Submit", submit)])
        return submit.apply(uow)

    def _how_it_stands(self, uow: UnitOfWork, character: Character) -> TableQuestion:
        approval, who = character.approval, character.id
        if approval.submitted_in:
            return TableQuestion(
                f"{character.name} waits for a GM already, who will see any edits too.",
                [Answer("Withdraw", Withdraw(who=who, asked_in=approval.submitted_in))],
            )
        lines = [f"{character.name} needs no approval to play."]
        lines += [f"Waiting for a GM: {each.in_words}." for each in approval.spends]
        answers = (
            Answer(f"Withdraw {each.buys}", Withdraw(who=who, asked_in=each.asked_in))
            for each in approval.spends
        )
        return TableQuestion("\n".join([*lines, *notes_on(uow, character)]), answers)
