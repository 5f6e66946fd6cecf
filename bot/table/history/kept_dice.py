"""An action's dice are kept, so that playing it again never rolls a die twice."""

from collections.abc import Collection, Iterable, Iterator
from typing import Self

from pydantic import Field

from bot.rules.base.model import Frozen
from bot.rules.dice.dice import Face
from bot.rules.dice.roller import Chance, Roller, by_die
from bot.rules.engine.events import NOBODY, Event


class RollChange(Frozen):
    """An override changed one roll in this way. The change counts while that override stands."""

    # This is the override's number. It is 0 for one from before format 3, which always counts.
    by: int = 0
    key: str
    who: int = NOBODY
    outcome: str | None = None  # The GM forced the outcome with this id.
    faces: tuple[Face, ...] | None = None
    spare_faces: str = ""
    adjusted: dict[str, int] = Field(default_factory=dict)


def _not_needed(known: Iterable[Face], used: Iterable[Face]) -> Iterator[Face]:
    """A roll may have shrunk, or changed its kind of die, as an extra's does with its target."""
    taken = by_die(used)
    for die, faces in by_die(known).items():
        first = taken.get(die, [])
        if faces[: len(first)] == first:
            yield from faces[len(first) :]


class KeptDice(Frozen):
    # Every face that a roll has had is kept, so a pool that shrinks and grows gets the same dice.
    faces: dict[str, tuple[Face, ...]] = Field(default_factory=dict)
    changes: tuple[RollChange, ...] = ()

    @classmethod
    def of(cls, events: Iterable[Event]) -> Self:
        rolls = [(event.who, event.roll) for event in events if event.roll]
        changes = (
            RollChange(key=r.key, who=who, outcome=r.natural and r.outcome, adjusted=r.adjusted)
            for who, r in rolls
            if r.natural or r.adjusted
        )
        return cls(faces={roll.key: roll.faces for _, roll in rolls}, changes=tuple(changes))

    def roller(
        self, chance: Chance, standing: Collection[int], spare: str, entered: str = ""
    ) -> Roller:
        """Make a roller with the `standing` overrides. `entered` has the newest one's faces."""
        logged, forced = dict(self.faces), {}
        adjusted: dict[str, dict[str, int]] = {}
        for change in self._counting(standing):
            forced[change.key] = change.outcome
            if change.faces is not None:
                logged[change.key], spare = change.faces, change.spare_faces
            if change.adjusted:
                # An earlier difficulty would leave a new modifier nothing to change.
                earlier = {
                    k: v for k, v in adjusted.get(change.key, {}).items() if k != "difficulty"
                }
                adjusted[change.key] = earlier | change.adjusted
        return Roller(
            chance,
            entered or spare,
            logged=logged,
            forced={key: outcome for key, outcome in forced.items() if outcome},
            adjusted=adjusted,
            # Spare faces are only passed on to a later press, so no roll here has this key.
            entered_from=self.changes[-1].key if entered else "",
        )

    def with_faces_of(self, events: Iterable[Event], standing: Collection[int]) -> Self:
        """Remember any dice that these events rolled for the first time."""
        natural, changes = dict(self.faces), list(self.changes)
        replacing = {each.key: each for each in self._counting(standing) if each.faces is not None}
        for roll in filter(None, (event.roll for event in events)):
            change = replacing.get(roll.key)
            known = (change.faces if change else natural.get(roll.key)) or ()
            faces = (*roll.faces, *_not_needed(known, roll.faces))
            if change:
                changes[changes.index(change)] = change.replace(faces=faces)
            else:
                natural[roll.key] = faces
        return self.replace(faces=natural, changes=tuple(changes))

    def without(self, characters: Collection[int]) -> Self:
        """Forget the rolls of erased characters. A roll's key begins with its character's id."""
        theirs = tuple(f"{id}:" for id in characters)
        faces = {key: each for key, each in self.faces.items() if not key.startswith(theirs)}
        changes = tuple(each for each in self.changes if each.who not in characters)
        return self.replace(faces=faces, changes=changes)

    def _counting(self, standing: Collection[int]) -> list[RollChange]:
        return [change for change in self.changes if not change.by or change.by in standing]
