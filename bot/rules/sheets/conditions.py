"""A condition is a state that forbids a fighter some deeds, or changes their rolls."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from bot.rules.base.action import Action, Button, Deed
from bot.rules.base.spans import Span
from bot.rules.sheets.effects import LASTING, Change, Effect, EffectKind


class HasEffects(Protocol):
    @property
    def effects(self) -> tuple[Effect, ...]: ...


@dataclass(frozen=True)
class Condition:
    """A condition is either an effect that a rule imposes, or is read off the sheet by `holds`."""

    id: str
    label: str  # It finishes the sentence "Mara is …".
    forbids: Collection[Deed] = ()
    changes: tuple[Change, ...] = ()
    lasts: Span = Span.ROUND
    holds: Callable[[Any], object] | None = None
    advice: str = ""  # This is added to a refusal, and so is the button.
    remedy: Button | None = None

    def affects(self, sheet: HasEffects) -> bool:
        if self.holds:
            return bool(self.holds(sheet))
        begun = (effect for effect in sheet.effects if not effect.waiting)
        return any(e.kind is EffectKind.NAMED and e.id == self.id for e in begun)

    def effect(self, times: int = 1) -> Effect:
        """A condition that lasts a round covers the next one too, so that it reaches their turn."""
        changes = tuple(each.replace(amount=each.amount * times) for each in self.changes)
        rounds = 2 if self.lasts is Span.ROUND else None
        effect = Effect.named(self.label, LASTING[self.lasts], rounds=rounds, changes=changes)
        return effect.replace(id=self.id)


class BreakFree(Action):
    do: ClassVar = "break free"
    needs_roster: ClassVar = True
    deeds: ClassVar = (Deed.TURN,)
    extra: bool = False  # It is an extra action, where the game sells those.


class StandUp(Action):
    do: ClassVar = "stand up"
    deeds: ClassVar = (Deed.TURN,)
    extra: bool = False


_IN_A_HOLD = (Deed.ATTACK, Deed.DEFEND)
_BREAK_FREE = Button(label="Break free", action=BreakFree())

# These can land on a fighter of any system.
HELD = Condition("held", "Held", _IN_A_HOLD, lasts=Span.COMBAT, remedy=_BREAK_FREE)
PINNED = Condition("pinned", "Pinned", _IN_A_HOLD, lasts=Span.COMBAT, remedy=_BREAK_FREE)
KNOCKED_DOWN = Condition(
    "knocked down",
    "Knocked down",
    [Deed.LEAP],
    lasts=Span.COMBAT,
    remedy=Button(label="Stand up", action=StandUp()),
)
DISARMED = Condition("disarmed", "Disarmed")
LAMED = Condition("lamed", "Lamed", [Deed.LEAP], lasts=Span.SCENE)
TAUNTED = Condition("taunted", "Taunted", changes=(Change(what="dice", amount=-1),))
STUNNED = Condition("stunned", "Stunned", changes=(Change(what="cannot", on=Deed.TURN),))
BLINDED = Condition(
    "blinded",
    "Blinded",
    changes=(Change(what="difficulty", amount=2), Change(what="cannot", on=Deed.DEFEND)),
)
COMMON_CONDITIONS = (HELD, PINNED, KNOCKED_DOWN, DISARMED, LAMED, TAUNTED, STUNNED, BLINDED)
CONDITION_WITH_ID = {each.id: each for each in COMMON_CONDITIONS}
