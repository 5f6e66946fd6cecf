"""An override runs the same rule again from where it began, with one roll changed."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.text import quoted, series, slug
from bot.rules.engine.events import Event
from bot.store.repositories.log import Mode, Stored
from bot.table.commands.request import Answer, Receipt, TableQuestion
from bot.table.history.entry import Category, Entry, character_subject
from bot.table.history.kept_dice import RollChange
from bot.table.history.recorder import Recorder
from bot.table.rewriting.candidates import called, candidates
from bot.table.rewriting.dependents import Link, dependents
from bot.table.rewriting.overruling import Overruling, Plan, ruling_of
from bot.table.rewriting.past import Past
from bot.table.rewriting.rerun import Rerun, connected
from bot.table.rewriting.rewrite import NewDice, NewOverride, Rewriter
from bot.table.rewriting.rolls import LoggedRoll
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
        plan, roll = uow.prepared(self._plan)
        recorder = self.save(uow, plan)
        again = plan.rewrite.redone[roll.number]
        for id, then in Past(uow).at_versions(plan.about.entry.naming_versions).items():
            if then and not uow.changes.character(id):
                uow.changes.departed[id] = then
        _report(recorder, again, roll.event.who)
        results = (e.text for e in recorder.events if e.roll and e.roll.key == roll.record.key)
        ruling = ruling_of(plan, origin=roll.origin, was=roll.event.text, now=next(results))
        return Receipt(
            recorder.record(self.ask, Category.OVERRIDE, ruling, plan.about), reach=plan.reach
        )

    def _plan(self, uow: UnitOfWork) -> tuple[Plan, LoggedRoll]:
        roll = self._choose(uow)
        override = NewOverride(
            roll.number, self._change_to(roll).replace(by=uow.number), self.options.faces
        )

        def rewriter(going: Collection[int], dice: NewDice) -> Rewriter:
            return Rewriter(uow, going=going, override=override, dice=dice)

        def followers() -> list[Stored[Entry]]:
            subjects = map(character_subject, roll.involved)
            return dependents(uow, [], (Link(each, Mode.WROTE, roll.number) for each in subjects))

        heading = f"Override #{roll.number}"
        return self._pinned_to(roll).agreed(uow, heading, roll.stored, rewriter, followers), roll

    def _pinned_to(self, roll: LoggedRoll) -> "Override":
        return self.replace(action=roll.stored.entry.number, roll=roll.record.key)

    def _change_to(self, roll: LoggedRoll) -> RollChange:
        number = roll.stored.entry.number
        if lacking := sorted(self.adjusted.keys() - set(roll.adjustable)):
            instead = series([*roll.adjustable, "outcome", "faces"])
            raise Refusal(
                f"#{number}, {roll.seen.description}, has no {lacking[0]}. Use {instead}."
            )
        # "Success" is unclear for a roll that already has successes, so ask how many.
        vague = slug(self._by_name) == "success" and roll.counts_successes
        if vague or not (self.outcome or self.options.faces or self.adjusted):
            pinned = self._pinned_to(roll)
            how = "What should it be? For another result, give" if roll.labels else "Give"
            raise TableQuestion(
                f"#{number}, {roll.seen.description}. {how} /gm override an outcome or faces.",
                (Answer(label, pinned.replace(outcome=label)) for label in roll.labels.values()),
            )
        outcome = roll.read(self.outcome) if self.outcome else None
        change = RollChange(key=roll.record.key, who=roll.event.who, outcome=outcome)
        return change.replace(faces=() if self.options.faces else None, adjusted=self.adjusted)

    @property
    def _by_name(self) -> str:
        """Return the outcome if it is a word, or nothing if it is a number."""
        return "" if slug(self.outcome or "")[:1].isdigit() else self.outcome or ""

    # These methods choose the roll that the GM means.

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
            return self._one_of(latest)  # A number or faces would fit any roll.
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
        """Pick the last group's roll that can have the outcome. Ask if a newer one fits too."""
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


def _report(recorder: Recorder, again: Rerun, who: int) -> None:
    """Show the overridden part of the action as it now goes, and what has become of it since."""
    uow, entry = recorder.uow, again.action.entry
    steps = connected(again.steps, [who])
    ids = {id for step in steps for id in step.characters}
    events = [e for e in entry.events if len(steps) == len(again.steps) or e.who in ids]
    overtaken = False
    for stored in uow.changes.characters(ids):
        uow.changes.put_character(stored.id, stored)  # This shows its buttons, even if unchanged.
        then, now = again.written.characters[stored.id], uow.present(stored)
        offered = then and {p.key for p in then.prompts if p.action == entry.number and p.owed}
        overtaken |= any(not now.prompt(key) for key in offered or ())
        if then and then.sheet.out_of_control and not now.sheet.out_of_control:
            events.append(Event(who=stored.id, title="Since then", text="Has calmed down"))
            overtaken = True
    # A note says what to do next, which would mislead if that has been settled since.
    recorder.events += (each for each in events if each.title or each.concludes or not overtaken)
