"""An override needs a logged action's rolls, and the outcomes that each could have had."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.text import slug
from bot.rules.dice.outcomes import Counted, Named, Outcomes, outcome_id
from bot.rules.engine.events import Event, EventKind, RollRecord
from bot.store.repositories.log import Stored
from bot.table.history.entry import Entry
from bot.table.history.kept_dice import KeptDice
from bot.table.history.reading import origin_of, overrides_of, with_cast
from bot.table.history.seen_actions import SeenEvent, see_action
from bot.table.history.visibility import ANY_GM
from bot.table.rewriting.past import Past
from bot.table.rewriting.rerun import connected, rerun, rerun_steps
from bot.table.rewriting.timeline import Timeline
from bot.table.unit_of_work import UnitOfWork


class LoggedRoll(NamedTuple):
    """A logged roll holds what was rolled, and the outcomes that it could have had."""

    stored: Stored[Entry]
    event: Event
    record: RollRecord
    seen: SeenEvent  # This is the event as a GM sees it.
    outcomes: Outcomes[Any]
    labels: Mapping[str, str]  # Each likely outcome's id maps to its label.
    adjustable: Collection[str]
    involved: Collection[int]  # These characters are in its part of the action.

    @property
    def number(self) -> int:
        return self.stored.entry.number

    @property
    def origin(self) -> int:
        return origin_of(self.stored.entry)

    def named(self, text: str) -> str | None:
        """Find the id of the likely outcome that has this label."""
        return next((id for id, label in self.labels.items() if slug(label) == slug(text)), None)

    def answers_to(self, text: str) -> bool:
        """Say whether an outcome has this label or alias. For example, "success" means Hit."""
        aliases = self.outcomes.aliases if isinstance(self.outcomes, Named) else {}
        misses = slug(text) in ("miss", "misses") and self.event.kind is EventKind.ATTACK
        return bool(self.named(text)) or slug(text) in aliases or misses

    @property
    def counts_successes(self) -> bool:
        """Say whether the roll counts successes, and has at least one."""
        return (
            isinstance(self.outcomes, Counted)
            and self.outcomes.unit == "success"
            and int(self.record.outcome) > 0
        )

    def read(self, text: str) -> str:
        """Return the id of the outcome that a GM typed, or refuse."""
        return self.named(text) or outcome_id(self.outcomes.read(text))


def rolls_of(uow: UnitOfWork, stored: Stored[Entry]) -> list[LoggedRoll]:
    """The log keeps only faces and ids, so the rule is asked what each roll could have been."""
    entry = stored.entry
    timeline, kept = Timeline(Past(uow)), entry.dice or KeptDice.of(entry.events)
    standing = (
        [each.entry.number for each in overrides_of(uow, origin_of(entry))] if entry.dice else []
    )
    dice = kept.roller(uow.chance, standing, "")
    try:
        if entry.asked:
            played = rerun(timeline, stored, dice)
        else:
            played = rerun_steps(timeline, stored, dice, {event.who for event in entry.rolls})
    except Refusal:  # An earlier release allowed it.
        return []
    again = played.resolution
    assert again
    (action,) = with_cast(uow, [stored])
    seen = (event for event in see_action(action, ANY_GM).events if event.rolled)
    rolls = []
    for event, shown in zip(entry.rolls, seen, strict=True):
        # A roll that today's rule no longer makes has nothing to override.
        if event.roll and (roll := again.rolls.get(event.roll.key)):
            outcomes = roll.check.outcomes
            labels = {outcome_id(o): uow.with_names(outcomes.label(o)) for o in outcomes.likely()}
            adjustable = [what for key, what in again.adjustable if key == event.roll.key]
            involved = {id for s in connected(played.steps, [event.who]) for id in s.characters}
            rolls.append(
                LoggedRoll(stored, event, event.roll, shown, outcomes, labels, adjustable, involved)
            )
    return rolls
