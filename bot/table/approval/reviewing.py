"""`/gm review` shows what waits in the whole server, one thing at a time, and takes the verdict."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import ClassVar, NamedTuple, Self

from bot.rules.base.errors import check_size
from bot.rules.base.text import clip, fold, tidy
from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.character import Character
from bot.rules.sheets.display import Row
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.writing import belongings, set_by_hand
from bot.table.approval.submitting import notes_on
from bot.table.commands.approving import Approve, SendBack, why_not
from bot.table.commands.request import Answer, NextStep, Receipt, Request, TableQuestion
from bot.table.history.reading import log_of
from bot.table.history.seen_characters import sheet_sections
from bot.table.queries.creation import findings_for_review
from bot.table.unit_of_work import UnitOfWork, Who

MOST_READ = 200  # The characters that have waited longest are read, and the rest wait their turn.
MOST_LISTED = 40
LONGEST_SHEET = 5_000
LONGEST_NOTE = 300
NOTE = "note"


class Waiting(NamedTuple):
    asked_in: int
    character: Character

    @property
    def label(self) -> str:
        spend = self.character.approval.spend(self.asked_in)
        return f"{self.character.name} ({f'{spend.price:,} XP' if spend else 'sheet'})"


class Labelled(TableQuestion):
    """Its first line is a title. In the others, what comes before a colon is a label."""


def _queue(uow: UnitOfWork, who: Who = None) -> list[Waiting]:
    cast = uow.store.characters.waiting_longest(MOST_READ) if who is None else [uow.find(who)]
    return sorted(Waiting(number, each) for each in cast for number in each.approval.waiting)


def _checksum(character: Character) -> str:
    sheet = character.sheet
    return sha256(sheet.model_dump_json(exclude={*sheet.changing_fields()}).encode()).hexdigest()


class ShowWaiting(Request):
    """This changes nothing. Its reply is always a question."""

    ask: ClassVar = "gm review"
    who: Who = None
    start: int = 0  # It shows the first thing that was asked for in or after this action.

    def apply(self, uow: UnitOfWork) -> Receipt:
        raise self.question(uow)

    def question(self, uow: UnitOfWork, *news: str) -> TableQuestion:
        uow.rights.require_gm("review sheets")
        if not (queue := _queue(uow, self.who)):
            whose = "" if self.who is None else f" for {uow.find(self.who).name}"
            return TableQuestion("\n".join([*news, f"Nothing{whose} waits for a GM."]), ())
        at = next((n for n, each in enumerate(queue) if each.asked_in >= self.start), 0)
        shown, others = queue[at], [*queue[at + 1 :], *queue[:at]]
        lines, answers = _lines_and_answers(uow, shown)
        lines = [f"{at + 1} of {len(queue)} · {lines[0]}", *news, *lines[1:]]
        if others:
            labels = [each.label for each in others[:MOST_LISTED]]
            more = [f"and {len(others) - MOST_LISTED} more"] if others[MOST_LISTED:] else []
            lines.append(f"Also waiting: {', '.join([*labels, *more])}.")
            answers.append(Answer("Next", self.replace(start=others[0].asked_in)))
        return Labelled("\n".join(lines), answers)


def _lines_and_answers(uow: UnitOfWork, waiting: Waiting) -> tuple[list[str], list[Answer]]:
    asked_in, character = waiting.asked_in, uow.present(waiting.character)
    sheet, spend = character.sheet, character.approval.spend(asked_in)
    assert isinstance(sheet, FullSheet)
    asking = log_of(uow).one(asked_in)
    player = asking and asking.entry.members.get(asking.entry.user)
    by = f"#{asked_in}, from {player}" if player else f"#{asked_in}"
    verdict = Verdict(who=character.id, asked_in=asked_in)
    approve = Answer("Approve", verdict.replace(approves=_checksum(character)))
    send_back = Answer("Send back", verdict, (NOTE,))
    if not spend:
        title = f"{character.name} · {RULEBOOK.system_of(sheet).title} · {by}"
        verdicts = [*findings_for_review(uow, character), *notes_on(uow, character)]
        return [title, *verdicts, "", *_sheet_in_lines(sheet)], [approve, send_back]
    lines = [f"{character.name} asks for {spend.in_words} · {by}", f"They have {sheet.xp:,} XP."]
    if asking and asking.entry.note:
        lines.append(f"“{asking.entry.note}”")
    if why := why_not(_where_asked(uow, asked_in), waiting.character, spend):
        return [*lines, f"This cannot be approved. {why}"], [send_back]
    return lines, [approve, send_back]


def _sheet_in_lines(sheet: FullSheet) -> list[str]:
    """Put the whole sheet in a few lines."""

    own = {
        line: each.name
        for line, _, each in belongings(sheet)
        if each.figures().keys() - {"name", "kind", "level", "note"}
    }
    names = set(own.values())  # Their figures are given in full further down.
    spelt_out = {row.label for row, power in sheet.power_rows().items() if power.name in names}

    def in_words(row: Row) -> str:
        rated = row.label if row.dots is None else f"{row.label} {row.dots}"
        return f"{rated} ({row.note})" if row.note and row.label not in spelt_out | names else rated

    sizes = [f"{each.name} {each.maximum}" for each in sheet.gauges()]
    sizes += [f"{each.name} {each.size}" for each in sheet.boxes()]
    lines = [*filter(None, sheet.details()), " · ".join(sizes)]
    # A sheet's usual display leaves out some of what approval locks.
    shown = tuple(f" {fold(part)}" for line in sheet.details() for part in line.split(" · "))
    if fields := [each for each in set_by_hand(sheet) if not f" {fold(each)}".endswith(shown)]:
        lines.append(f"Also set: {', '.join(fields)}")
    for title, rows in sheet_sections(sheet):
        if title:
            lines.append(f"{title}: {', '.join(map(in_words, rows))}")
    lines += [f"Own figures · {line}" for line in own]
    text = "\n".join(lines)
    cut = ["That is not all of it. Read the rest in /sheet show."] if text[LONGEST_SHEET:] else []
    return [clip(text, LONGEST_SHEET), *cut]


def _where_asked(uow: UnitOfWork, asked_in: int) -> UnitOfWork:
    """A verdict belongs to the channel where the player asked, and to that table's rules."""
    place = uow.store.scenes.place_of(asked_in)
    assert place
    caller = replace(uow.caller, places=(place.channel, place.table))
    return UnitOfWork(uow.store, caller, uow.at, uow.chance)


class Verdict(Request):
    ask: ClassVar = "verdict"
    who: int
    asked_in: int
    approves: str = ""  # This is a checksum of the sheet that was shown. With none, it goes back.

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("review sheets")
        character, review = uow.changes.character(self.who), ShowWaiting(start=self.asked_in)
        if not character or self.asked_in not in character.approval.waiting:
            gone = f"#{self.asked_in} has been answered or withdrawn, so that changed nothing."
            raise review.question(uow, gone)
        # A spend's button stands for its own price, which is checked again as it is made.
        is_a_sheet = not character.approval.spend(self.asked_in)
        if is_a_sheet and self.approves not in ("", _checksum(uow.present(character))):
            edited = f"{character.name} has changed since you looked, so here is the sheet again."
            raise review.question(uow, edited)
        there, kind = _where_asked(uow, self.asked_in), Approve if self.approves else SendBack
        receipt = kind(who=self.who, asked_in=self.asked_in, options=self.options).apply(there)
        uow.changes = there.changes  # These say which boards are out of date.
        if not (left := len(_queue(uow))):
            return receipt
        onward = TableQuestion(f"Still waiting: {left}.", [Answer("Next", review)])
        return replace(receipt, then=NextStep(uow.caller.interaction, onward))

    def filled_in(self, typed: Mapping[str, str]) -> Self:
        note = tidy(typed.get(NOTE, ""))
        check_size("A note", len(note), LONGEST_NOTE)
        return self.replace(options=self.options.replace(note=note))
