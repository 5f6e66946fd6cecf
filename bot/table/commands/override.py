"""Replacing a result: the same rule, run again from where it stood, with one roll changed."""

from collections.abc import Sequence
from itertools import chain
from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.text import quoted, series, slug
from bot.store.repositories.log import Mode
from bot.table.commands.overruling import Overruling, agree, unmet_npcs
from bot.table.commands.request import Answer, Receipt, TableQuestion
from bot.table.history.candidates import called, candidates
from bot.table.history.dependents import Link, dependents
from bot.table.history.entry import Category, Ruling, character_subject
from bot.table.history.reading import log_of, with_cast
from bot.table.history.recorder import Recorder
from bot.table.history.replay import LoggedRoll, RollChange, connected, logged_dice, starting_cast
from bot.table.history.timeline import Timeline
from bot.table.unit_of_work import UnitOfWork


class Override(Overruling):
    ask: ClassVar = "gm override"
    outcome: str | None = None
    roll: str | None = None
    difficulty: int | None = None
    modifier: int | None = None

    @property
    def adjusted(self) -> dict[str, int]:
        return self.model_dump(include={"difficulty", "modifier"}, exclude_none=True)

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("override a result")
        roll = self._choose(uow)
        stored, entry = roll.stored, roll.stored.entry
        pinned, change = self._pinned_to(roll), self._change_to(roll)
        assert entry.replay
        steps = connected(entry.replay.steps, [roll.event.who])
        ids = {id for step in steps for id in step.characters}
        later = dependents(
            uow, [], (Link(character_subject(id), Mode.WROTE, entry.number) for id in ids)
        )
        timeline = Timeline(uow)
        timeline.take_back(later, by_override=True)

        recorder = Recorder(uow, self.options)
        recorder.roller = logged_dice(entry, uow.chance, change)
        recorder.library = uow.library(entry.replay.consulted)
        now = entry.replay.situation.replace(number=uow.number)
        rerun = recorder.run(starting_cast(uow, entry, steps), steps, now)
        for id, character in rerun.cast.items():
            uow.changes.put_character(id, timeline.aged(character, roll.origin))
        if any(uow.changes.character(id) is not each for id, each in rerun.cast.items()):
            recorder.say("Story time has moved on since, and has ended what it ends.")

        in_view = agree(uow, pinned, f"Overriding #{entry.number}", later)
        (result,) = (e.text for e in recorder.events if e.roll and e.roll.key == change.key)
        ruling = Ruling(
            of=entry.number,
            origin=roll.origin,
            later=tuple(each.entry.number for each in in_view),
            was=roll.event.text,
            now=result,
            taken=tuple(each.entry.number for each in later),
            replaces=len(steps) == len(entry.replay.steps),
        )
        if ruling.replaces:
            log_of(uow).mark_replaced(entry.number, uow.number)
        recorder.unmet = unmet_npcs(uow, stored, later) - ids
        action = recorder.record(self.ask, Category.OVERRIDE, ruling, stored)
        return Receipt(action, taken=in_view, overruled=with_cast(uow, [stored]))

    def _pinned_to(self, roll: LoggedRoll) -> "Override":
        return self.replace(action=roll.stored.entry.number, roll=roll.record.key)

    def _change_to(self, roll: LoggedRoll) -> RollChange:
        number = roll.stored.entry.number
        if lacking := sorted(self.adjusted.keys() - set(roll.adjustable)):
            instead = series([*roll.adjustable, "outcome", "faces"])
            raise Refusal(
                f"#{number}, {roll.seen.description}, has no {lacking[0]}. Use {instead}."
            )
        # Of a roll with several successes already, "success" cannot mean one.
        vague = slug(self._by_name) == "success" and roll.counts_successes
        if vague or not (self.outcome or self.options.faces or self.adjusted):
            pinned = self._pinned_to(roll)
            how = "What should it be? For another result, give" if roll.labels else "Give"
            raise TableQuestion(
                f"#{number}, {roll.seen.description}. {how} /gm override an outcome or faces.",
                (Answer(label, pinned.replace(outcome=label)) for label in roll.labels.values()),
            )
        outcome = roll.read(self.outcome) if self.outcome else None
        return RollChange(roll.record.key, outcome, self.options.faces, self.adjusted)

    @property
    def _by_name(self) -> str:
        """The outcome, if it is a word and not a number."""
        return "" if slug(self.outcome or "")[:1].isdigit() else self.outcome or ""

    # Which roll

    def _choose(self, uow: UnitOfWork) -> LoggedRoll:
        groups = candidates(uow, self.action)
        if not (first := next(groups, None)):
            raise Refusal(
                "Today's rules would not make that roll. Use /gm undo or /gm state to change it."
            )
        groups = chain([first], groups)
        if self.roll:
            groups = filter(None, (called(group, self.roll or "") for group in groups))
        if not (latest := next(groups, None)):
            number = first[0].stored.entry.number
            raise self._which(f"#{number} has no roll called {quoted(self.roll or '')}", first)
        if (self.outcome and not self._by_name) or (self.options.faces and not self.outcome):
            return self._one_of(latest)  # any roll has a number and faces
        seen: list[list[LoggedRoll]] = []
        for group in chain([latest], groups):
            seen.append(group)
            if self._by_name and (roll := self._first_that_can_be(seen)):
                return roll
            if not self._by_name and any(roll.event.major for roll in group):
                break
        fitting = ([r for r in group if r.answers_to(self._by_name)] for group in seen)
        # "Success" just after a Fox frenzy means the Rage roll, not the length of the flight.
        main = (group for group in seen if any(roll.event.major for roll in group))
        return self._one_of(next(filter(None, chain(fitting, main)), latest))

    def _first_that_can_be(self, seen: Sequence[Sequence[LoggedRoll]]) -> LoggedRoll | None:
        """In the last of these groups, unless a newer one could be meant too."""
        outcome = self._by_name
        fresh = [r for r in seen[-1] if r.named(outcome) not in (None, r.record.outcome)]
        if not fresh:
            return None
        newer = (roll for group in seen[:-1] for roll in group)
        if rivals := [r for r in newer if r.answers_to(outcome) and r.origin != fresh[0].origin]:
            raise self._which(f"More than one roll could be {quoted(outcome)}", rivals + fresh)
        return self._one_of(fresh)

    def _one_of(self, rolls: Sequence[LoggedRoll]) -> LoggedRoll:
        rolls = [roll for roll in rolls if self.adjusted.keys() <= set(roll.adjustable)] or rolls
        main = [roll for roll in rolls if roll.event.major]
        if self._by_name or not self.outcome:
            rolls = main or rolls
        unsaid = not (self.outcome or self.options.faces or self.adjusted)
        if len({roll.event.who for roll in rolls}) > 1 or (unsaid and main[1:]):
            raise self._which(f"#{rolls[0].origin} has several rolls", rolls)
        return (main or rolls)[0]

    def _which(self, problem: str, rolls: Sequence[LoggedRoll]) -> TableQuestion:
        several = len({roll.origin for roll in rolls}) > 1
        return TableQuestion(
            f"{problem}. Which one? You can also give its character as roll.",
            (
                Answer(
                    f"{roll.seen.description} (#{roll.origin})"
                    if several
                    else roll.seen.description,
                    self._pinned_to(roll),
                )
                for roll in rolls
            ),
        )
