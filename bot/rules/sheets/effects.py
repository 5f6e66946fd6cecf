"""An effect lasts for a while, and then ends by itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field

from bot.rules.base.audience import Audience
from bot.rules.base.fields import Rounds, Tally
from bot.rules.base.model import Frozen, Word
from bot.rules.base.spans import Span
from bot.rules.base.text import NAME_LIMIT, count, fold, label_of, series, signed, tidy

MOST_EFFECTS = 40
MOST_CHANGES, MOST_CHANGE = 8, 30  # These are for one effect, and for one number in it.

Stat = Literal[
    "trait",
    "dice",
    "most dice",  # No pool that "dice" would reach can be larger than this.
    "difficulty",
    "damage",
    "soak",
    "initiative",
    "health",
    "actions",
    "to be hit",  # This changes the difficulty of attacks at its holder.
    "dodges",  # This many attacks miss its holder. With no amount, they all do.
    "regenerate",
    "ignore wounds",
    "ignore armour",
    "double damage",
    "deals bashing",
    "deals lethal",
    "deals aggravated",
    "deals silver",
    "wield",
    "cannot",
    "cannot heal",
]
# These take no amount.
SWITCHES: tuple[Stat, ...] = (
    *("ignore wounds", "ignore armour", "double damage", "wield", "cannot", "cannot heal"),
    *("deals bashing", "deals lethal", "deals aggravated", "deals silver"),
)


class RollKind(Word):
    """A change can be for a kind of roll, as well as for a trait or a weapon."""

    ALL = "all"
    ATTACK = "attack"
    CLOSE = "close attack"
    RANGED = "ranged attack"
    NATURAL = "natural attack"
    DEFENCE = "defence"
    RAGE = "rage"
    SHIFT = "shift"
    SIDESTEP = "sidestep"
    POWER = "power"


GENERAL = ("", RollKind.ALL)  # A change that is on one of these reaches any ordinary roll.


@dataclass(frozen=True)
class Timer:
    """A timer says how long an effect lasts. Rounds count it down, and story time ends it."""

    id: str
    label: str = ""  # A GM can impose or end a timer that has a label.
    ending: str = ""  # This is said when its rounds run out.
    until: Span | None = Span.COMBAT  # The shortest step of story time that ends it.
    in_rounds: bool = True


# Every sheet has these timers, so an effect can land on any fighter.
LASTING = {
    Span.ROUND: Timer("for_rounds", until=Span.SCENE),
    **{span: Timer(f"for_{span.word}", until=span, in_rounds=False) for span in [*Span][1:]},
}
NEXT_ROUND_ONLY = Timer("next_round")
UNTIL_HEALED = Timer("until_healed", until=None, in_rounds=False)
NEXT_ROLL = Timer("next_roll", until=Span.SCENE, in_rounds=False)
COMMON_TIMERS = (*LASTING.values(), NEXT_ROLL, NEXT_ROUND_ONLY, UNTIL_HEALED)


class Change(Frozen):
    """A change is one thing that an effect does to rolls."""

    what: Stat
    amount: Annotated[int, Field(ge=-MOST_CHANGE, le=MOST_CHANGE)] = 0
    # This is a trait, a group, a kind of roll or a weapon. For "cannot", it is a deed.
    on: Annotated[str, Field(max_length=NAME_LIMIT)] = ""
    weapon: Annotated[str, Field(max_length=NAME_LIMIT)] = ""  # This is how that one was typed.
    forms: Annotated[tuple[str, ...], Field(max_length=5)] = ()  # If any, it holds only in these.
    # The bot cannot tell whether this is so, as in "against the wyrm". The player says.
    when: Annotated[str, Field(max_length=2 * NAME_LIMIT)] = ""

    @property
    def harms(self) -> bool:
        if self.what == "difficulty":  # A Rage roll that succeeds is a frenzy.
            return self.amount < 0 if self.on == RollKind.RAGE else self.amount > 0
        return self.amount < 0 or self.what in ("cannot", "cannot heal", "most dice")

    def __str__(self) -> str:
        forms = f"in {series(map(label_of, self.forms))}" if self.forms else ""
        return " ".join(filter(None, (self._plainly(), forms, self.when)))

    def _plainly(self) -> str:
        what, amount = self.what, signed(self.amount)
        on = f"{self.on} rolls" if self.on in [*RollKind] else label_of(self.on)
        on = self.weapon or on
        if what == "soak" and self.on:
            return f"{amount} soak, even against silver"
        if what in ("cannot", "wield"):
            return f"cannot {self.on}" if what == "cannot" else f"wields {on}"
        if what in SWITCHES:
            return what.replace("ignore", "ignores") + (f" with {on}" if on else "")
        if what == "trait":
            return f"{amount} {label_of(self.on)}"
        if what == "most dice":
            return f"down to {count(self.amount, 'die', 'dice')}"
        if what == "dodges":
            return f"dodges {count(self.amount, 'attack') if self.amount else 'every attack'}"
        if what == "regenerate":
            return f"heals {self.amount} each round"
        one = {"dice": "die", "health": "health level", "actions": "action"}
        many = {"health": "health levels", "to be hit": "difficulty to be hit"}
        noun = (abs(self.amount) == 1 and one.get(what)) or many.get(what, what)
        return f"{amount} {noun}" + (f" on {on}" if on else "")


class EffectKind(StrEnum):
    TIMER = "timer"  # One of a system's own timers, such as a stun.
    NAMED = "named"  # A power, a condition or a GM's ruling. Only one with each id counts.
    CARD = "card"  # What a card did, unless that was a condition. These add up.


class Effect(Frozen):
    """An effect is a timer that is running on a sheet, with any changes that it makes meanwhile."""

    timer: str
    kind: EffectKind = EffectKind.TIMER
    id: Annotated[str, Field(max_length=20 * NAME_LIMIT)] = ""  # Folding can lengthen a name.
    source: Annotated[str, Field(max_length=NAME_LIMIT), AfterValidator(tidy)] = ""
    audience: Audience = Audience.EVERYONE  # Who may know its id and its source.
    by: int = 0  # The character who put it there in secret, if that was someone else.
    changes: Annotated[tuple[Change, ...], Field(max_length=MOST_CHANGES)] = ()
    rounds: Rounds | None = None  # The rounds left, counting this one.
    waiting: bool = False  # It begins with the next round.
    wound: str = ""  # The kind of damage that came with it.
    healed_at: Tally = 0  # Its wound is gone when that kind of damage is back to this level.

    @classmethod
    def named(cls, name: str, timer: Timer, **rest: Any) -> Self:
        return cls(timer=timer.id, kind=EffectKind.NAMED, id=fold(name), source=name, **rest)

    @property
    def public_name(self) -> str:
        """Rules use this name in events, because anyone may come to read those."""
        if self.audience is Audience.EVERYONE:
            return self.source
        return "a card" if self.kind is EffectKind.CARD else "A hidden power"

    def describe(self, *, numbers: bool) -> str:
        changes = [*map(str, self.changes)]
        if self.kind is EffectKind.CARD:  # A card's figures are no secret, even on an NPC.
            whens = {NEXT_ROUND_ONLY.id: "this round", UNTIL_HEALED.id: "until healed"}
            when = "next round" if self.waiting else whens.get(self.timer, "this combat")
            return f"{', '.join(changes)} {when} ({self.source})"
        about = [
            *(changes if numbers else []),
            *([count(self.rounds, "round")] if self.rounds and not self.waiting else []),
            *(["next round"] if self.waiting else []),
        ]
        return f"{self.source} ({', '.join(about)})" if about else self.source

    def a_round_later(self) -> "Effect | None":
        if self.waiting:
            return self.replace(waiting=False)
        if self.rounds is None:
            return self
        return self.replace(rounds=self.rounds - 1) if self.rounds > 1 else None


class Source(NamedTuple):
    """This is a change, with the name of the effect or power that makes it."""

    key: object  # Of the changes with one key, only the strongest counts.
    name: str
    change: Change


class Part(NamedTuple):
    """A part is one number in a sum, with the reason for it."""

    dice: int
    why: str
    rating: bool = False  # A rating is written without a sign, and a change to one with it.


def total_of(parts: Iterable[Part]) -> int:
    return max(0, sum(part.dice for part in parts))


def worded(parts: Iterable[Part]) -> str:
    """Write the parts out, as in "Dexterity 3, Crinos +1, Brawl 2"."""
    return ", ".join(
        f"{why} {dice if rating else signed(dice)}" for dice, why, rating in parts if dice or rating
    )
