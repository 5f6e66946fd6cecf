"""What undo and override share."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import number_field
from bot.rules.base.text import series
from bot.store.repositories.log import Stored
from bot.store.schema import LARGEST_NUMBER
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.history.entry import Entry
from bot.table.history.reading import LoggedAction, log_of, with_cast
from bot.table.history.visibility import ANY_GM, anyone_in, see_action
from bot.table.unit_of_work import UnitOfWork


class Overruling(Request):
    action: int | None = number_field("The action's number", 1, LARGEST_NUMBER, default=None)
    confirmed: tuple[int, ...] = ()


NOT_A_RESULT = "That message is not a result. Pick one with an action number, like #42."


class OverruleMessage(Request):
    """An undo or an override of the action that a message announced."""

    ask: ClassVar = "overrule message"
    request: Overruling
    interaction: int | None  # that the message answered
    shown_number: int | None

    def apply(self, uow: UnitOfWork) -> Receipt:
        answered = self.interaction and log_of(uow).number_for(self.interaction)
        if not (number := answered or self.shown_number):
            raise Refusal(NOT_A_RESULT)
        return self.request.replace(action=number).apply(uow)


def agree(
    uow: UnitOfWork,
    request: Overruling,
    doing: str,
    later: Sequence[Stored[Entry]],
    instead: Iterable[Answer] = (),
) -> list[LoggedAction]:
    """The later actions still in view, once the GM has confirmed exactly those.

    Ask after making the changes, so that the question can say whom they reach.
    """
    in_view = with_cast(uow, [each for each in later if not each.heading.replaced_by])
    numbers = tuple(action.entry.number for action in in_view)
    if not in_view or request.confirmed == numbers:
        return in_view
    before, after = uow.changes.before.characters, uow.changes.after.characters
    changed = [
        each.name for id in after if before[id] != after[id] and (each := before[id] or after[id])
    ]
    reach = f" changes {series(changed, 'and')}, and" if changed else ""
    raise TableQuestion(
        f"{doing}{reach} also takes back what followed from it:",
        [Answer("Confirm", request.replace(confirmed=numbers)), *instead],
        [see_action(action, ANY_GM) for action in in_view],
    )


def unmet_npcs(uow: UnitOfWork, about: Stored[Entry], others: Iterable[Stored[Entry]]) -> set[int]:
    """Those changed just now that were in none of these actions that `about`'s channel saw."""
    viewer = anyone_in(about.heading.channel_id)
    met = {
        id
        for heading, entry in (about, *others)
        if viewer.may_see(entry, heading.channel_id)
        for id in entry.after.characters
        if id not in entry.unmet
    }
    before, after = uow.changes.before.characters, uow.changes.after.characters
    return {id for id in after.keys() - met if (each := after[id] or before[id]) and each.npc}
