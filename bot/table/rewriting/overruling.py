"""Undo and override share these steps to plan, preview and save a ruling."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, ClassVar

from pydantic import Field

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import number_field
from bot.rules.sheets.character import Character
from bot.store.pacing import paced
from bot.store.repositories.log import Stored
from bot.store.schema import LARGEST_NUMBER
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion, confirm
from bot.table.history.entry import Entry, Ruling
from bot.table.history.reading import Listing, Reach, log_of, with_cast
from bot.table.history.recorder import Recorder
from bot.table.history.seen_actions import see_listing
from bot.table.history.visibility import ANY_GM, anyone_in
from bot.table.rewriting.preview import preview
from bot.table.rewriting.rewrite import NewDice, Rewrite, Rewriter, players_in
from bot.table.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class Plan:
    """A plan is a ruling that has been worked out and agreed to, and needs only saving."""

    number: int  # The ruling must get this number, or else play has moved on.
    about: Stored[Entry]
    rewrite: Rewrite
    reach: Reach
    later: Sequence[int]
    was: dict[int, Character | None]  # These are the characters that it changes, as they stood.
    unmet: set[int]


class Overruling(Request):
    action: int | None = number_field("The action's number", 1, LARGEST_NUMBER, default=None)
    previewed: str = ""  # This is a checksum of the preview that the GM has confirmed.
    dice: NewDice = Field(default_factory=dict)  # The preview rolled these.
    rewinds_from: int = 0  # **Take back all since** was offered just before this action.
    rewinds_sheets: tuple[int, ...] | None = None  # The preview named these. None means any.

    def agreed(
        self,
        uow: UnitOfWork,
        heading: str,
        about: Stored[Entry],
        rewriter: Callable[[Collection[int], NewDice], Rewriter],
        dependents: Callable[[], list[Stored[Entry]]],
    ) -> Plan:
        """Work the ruling out. If it changes later play, the GM must have seen exactly how."""
        rewound = dependents() if self.rewinds_from else []
        self._check_rewind_was_shown(uow, heading, rewound)
        rewrite = rewriter([each.entry.number for each in rewound], self.dice).work_out()
        if (rewrite.changed or rewrite.refused) and not self.rewinds_from:
            text = "\n".join([heading, *preview(uow, rewrite, about.entry.number)])
            if (checksum := sha256(text.encode()).hexdigest()) != self.previewed:
                shown = self.replace(previewed=checksum, dice=rewrite.new_dice)
                named = (*about.entry.cast, *rewrite.now.characters)
                rewinding = shown.replace(rewinds_from=uow.number, rewinds_sheets=named)
                rewind = Answer("Take back all since", rewinding)
                moved_on = "Play has moved on, so here it is again.\n" if self.previewed else ""
                raise TableQuestion(moved_on + text, [Answer("Confirm", shown), rewind])
        if any(each and not each.owner for each in rewrite.now.characters.values()):
            raise Refusal(
                "That would give a character back to a member who has been erased. "
                "Use /gm give, /sheet set or /gm state."
            )
        later = sorted({*rewrite.refused, *(each.entry.number for each in rewound)})
        uow.changes.characters(rewrite.now.characters.keys())  # This reads them all in one query.
        was = {id: uow.changes.character(id) for id in rewrite.now.characters}
        reach = _reach(uow, rewrite, about.entry.number)
        return Plan(uow.number, about, rewrite, reach, later, was, _unmet(about, rewrite, was))

    def _check_rewind_was_shown(
        self, uow: UnitOfWork, heading: str, rewound: Sequence[Stored[Entry]]
    ) -> None:
        """A rewind spreads through shared actions, so it can reach further than the preview."""
        entries, named = [each.entry for each in rewound], self.rewinds_sheets
        if entries and entries[-1].number >= self.rewinds_from:
            why = "Play has moved on."
        elif named is not None and any(entry.cast.difference(named) for entry in entries):
            why = "That reaches other characters, through play that they shared."
        else:
            return
        listing = see_listing(Listing.read(uow, [entry.number for entry in entries]), ANY_GM)
        again = self.replace(rewinds_from=uow.number, rewinds_sheets=None)
        raise confirm(f"{heading}\n{why} All this would go too:", again, listing)

    def save(self, uow: UnitOfWork, plan: Plan) -> Recorder:
        """Make the rewritten history the real one, and begin the ruling's own entry."""
        rewrite, log = plan.rewrite, log_of(uow)
        uow.changes.characters(plan.was.keys())
        if uow.number != plan.number or any(
            uow.changes.character(id) != c for id, c in plan.was.items()
        ):
            raise Refusal("Play moved on just then, so nothing was changed. Try again.")
        uow.store.characters.write(rewrite.versions)
        log.revise(rewrite.revisions)
        log.mark((each.entry.number for each in rewrite.taken), undone_by=uow.number)
        log.mark((each.entry.number for each in rewrite.restored), undone_by=None)
        for _, entry in (*rewrite.taken[::-1], *rewrite.restored):
            if entry.ruling and entry.ruling.replaces:
                stands = any(each.entry is entry for each in rewrite.restored)
                log.mark_replaced(entry.ruling.of, entry.number if stands else None)
        uow.changes.put(rewrite.now)
        recorder = Recorder(uow, self.options.replace(faces=""))
        recorder.unmet = plan.unmet
        return recorder


def ruling_of(plan: Plan, **rest: Any) -> Ruling:
    rewrite = plan.rewrite
    return Ruling(
        of=plan.about.entry.number,
        taken=tuple(each.entry.number for each in rewrite.taken),
        later=tuple(plan.later),
        restored=tuple(each.entry.number for each in rewrite.restored),
        changed=tuple(each.number for each in rewrite.changed if not each.now.entry.secret),
        **rest,
    )


NOT_A_RESULT = "That message is not a result. Pick one with an action number, like #42."


class OverruleMessage(Request):
    """Undo or override the action that a message announced."""

    ask: ClassVar = "overrule message"
    request: Overruling
    interaction: int | None  # The message answered this interaction.
    shown_number: int | None

    def apply(self, uow: UnitOfWork) -> Receipt:
        answered = self.interaction and log_of(uow).number_for(self.interaction)
        if not (number := answered or self.shown_number):
            raise Refusal(NOT_A_RESULT)
        return self.request.replace(action=number).apply(uow)


def _reach(uow: UnitOfWork, rewrite: Rewrite, about: int) -> Reach:
    taken, restored = (
        [
            action
            for part in paced(range(0, len(each), 100))
            for action in with_cast(uow, each[part : part + 100])
        ]
        for each in (rewrite.taken, rewrite.restored)
    )
    moved = rewrite.moved_besides(about)
    players = {
        each.entry.number: players_in(each, each.entry.events)
        for each in (*taken, *restored)
        if each.entry.number in moved
    }
    players |= {each.number: each.players for each in rewrite.changed}
    changed, overridden = (
        [each.now for each in side] for side in (rewrite.changed, rewrite.overridden)
    )
    return Reach(taken, restored, changed, overridden, players)


def _unmet(about: Stored[Entry], rewrite: Rewrite, was: Mapping[int, Character | None]) -> set[int]:
    """Find the changed NPCs that this channel saw in none of the actions reached."""
    viewer = anyone_in(about.heading.channel_id)
    reached = [
        (each.heading.channel_id, each.entry)
        for each in (about, *rewrite.taken, *rewrite.restored, *rewrite.unchanged)
    ]
    reached += [(each.now.channel, each.now.entry) for each in rewrite.changed]
    met = {
        id
        for channel, entry in reached
        if viewer.may_see(entry, channel)
        for id in entry.after.characters
        if id not in entry.unmet
    }
    now = rewrite.now.characters
    return {id for id in now.keys() - met if (each := now[id] or was[id]) and each.npc}
