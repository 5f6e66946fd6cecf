"""Running a logged action's rule again, from where it stood."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.text import slug
from bot.rules.catalog import RULEBOOK
from bot.rules.dice.outcomes import Counted, Named, Outcomes, outcome_id
from bot.rules.dice.roller import Chance, Roller
from bot.rules.engine.events import Event, EventKind, RollRecord
from bot.rules.engine.play import Referee, Step
from bot.rules.sheets.character import Character
from bot.store.repositories.log import Mode, Stored
from bot.table.history.entry import Entry, action_subject
from bot.table.history.reading import characters_in, log_of, with_cast
from bot.table.history.visibility import ANY_GM, SeenEvent, see_action
from bot.table.unit_of_work import UnitOfWork


class LoggedRoll(NamedTuple):
    """One of an action's rolls, with what it could have been."""

    stored: Stored[Entry]
    event: Event
    record: RollRecord
    seen: SeenEvent  # as a GM sees it
    outcomes: Outcomes[Any]
    labels: Mapping[str, str]  # of its likely outcomes, by id
    adjustable: Collection[str]

    @property
    def origin(self) -> int:
        return origin_of(self.stored.entry)

    def named(self, text: str) -> str | None:
        """The id of the likely outcome that has this label."""
        return next((id for id, label in self.labels.items() if slug(label) == slug(text)), None)

    def answers_to(self, text: str) -> bool:
        """One of its outcomes has this label, or this other name, as Hit has "success"."""
        aliases = self.outcomes.aliases if isinstance(self.outcomes, Named) else {}
        misses = slug(text) in ("miss", "misses") and self.event.kind is EventKind.ATTACK
        return bool(self.named(text)) or slug(text) in aliases or misses

    @property
    def counts_successes(self) -> bool:
        """And has some."""
        return (
            isinstance(self.outcomes, Counted)
            and self.outcomes.unit == "success"
            and int(self.record.outcome) > 0
        )

    def read(self, text: str) -> str:
        """The id of the outcome that a GM typed, or a refusal."""
        return self.named(text) or outcome_id(self.outcomes.read(text))


class RollChange(NamedTuple):
    key: str
    outcome: str | None  # its id
    faces: str
    adjusted: dict[str, int]


def origin_of(entry: Entry) -> int:
    return entry.ruling.origin if entry.ruling else entry.number


def overrides_of(uow: UnitOfWork, origin: int) -> list[Stored[Entry]]:
    """Those that stand, oldest first."""
    log = log_of(uow)
    return log.numbered(log.touching_after(action_subject(origin), [Mode.READ], origin))


def starting_cast(uow: UnitOfWork, entry: Entry, steps: Sequence[Step]) -> list[Character]:
    assert entry.replay
    start = {**entry.before.characters, **entry.replay.start}
    ids = sorted({id for step in steps for id in step.characters})
    (cast,) = characters_in(uow, [{id: start[id] for id in ids}])
    return [character for character in cast.values() if character]


def logged_dice(entry: Entry, chance: Chance, change: RollChange | None = None) -> Roller:
    """Dice that fall as the log has them, but for one roll's `change`."""
    records = {event.roll.key: event.roll for event in entry.events if event.roll}
    logged = {key: record.faces for key, record in records.items()}
    forced = {key: r.outcome for key, r in records.items() if r.natural is not None}
    adjusted = {key: record.adjusted for key, record in records.items()}
    if not change:
        return Roller(chance, logged=logged, forced=forced, adjusted=adjusted)
    key = change.key
    forced.pop(key, None)
    if change.outcome:
        forced[key] = change.outcome
    if change.faces:
        del logged[key]
    if change.adjusted:  # a difficulty given earlier would leave a new modifier nothing to change
        adjusted[key] = {
            k: v for k, v in adjusted[key].items() if k != "difficulty"
        } | change.adjusted
    return Roller(
        chance, change.faces, logged=logged, forced=forced, adjusted=adjusted, entered_from=key
    )


def connected(steps: Sequence[Step], who: Collection[int]) -> list[Step]:
    """The part of an action that involves these characters, or anyone that they fought with."""
    involved = set(who)
    while more := {id for s in steps if s.characters & involved for id in s.characters} - involved:
        involved |= more
    return [step for step in steps if step.who in involved]


def rolls_of(uow: UnitOfWork, stored: Stored[Entry]) -> list[LoggedRoll]:
    """The log keeps only faces and ids, so the rule is asked what each roll could have been."""
    entry = stored.entry
    assert entry.replay
    steps = connected(entry.replay.steps, {event.who for event in entry.rolls})
    referee = Referee(RULEBOOK, entry.replay.situation, uow.library(entry.replay.consulted))
    cast = {character.id: character for character in starting_cast(uow, entry, steps)}
    try:
        again = referee.work_out(cast, steps, logged_dice(entry, uow.chance))
    except Refusal:  # an earlier release allowed it
        return []

    (action,) = with_cast(uow, [stored])
    seen = (event for event in see_action(action, ANY_GM).events if event.rolled)
    rolls = []
    for event, shown in zip(entry.rolls, seen, strict=True):
        # A roll that today's rule no longer makes has nothing to override.
        if event.roll and (roll := again.rolls.get(event.roll.key)):
            outcomes = roll.check.outcomes
            labels = {outcome_id(o): uow.with_names(outcomes.label(o)) for o in outcomes.likely()}
            adjustable = [what for key, what in again.adjustable if key == event.roll.key]
            rolls.append(LoggedRoll(stored, event, event.roll, shown, outcomes, labels, adjustable))
    return rolls
