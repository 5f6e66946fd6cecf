"""An action is one step of play, and a button stands for one."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import Field

from bot.rules.base.fields import character_field, marker_of
from bot.rules.base.model import Frozen, read_by, written_with

T = TypeVar("T")


class _FromEarlierPlay:
    pass


Carried = Annotated[T, _FromEarlierPlay()]
"""This marks a field that holds an earlier result, such as a blow's successes."""


class Deed(StrEnum):
    """A deed is a kind of action that a condition can forbid. Each finishes "They cannot …"."""

    TURN = "act"  # Anything that takes up one's turn.
    ATTACK = "attack"
    DEFEND = "defend"
    LEAP = "leap"  # An attack that needs a run, such as a tackle.
    POWER = "use powers"  # A Gift, a rite, a fetish or stepping sideways.


class Joins(Enum):
    """This says whom an action brings into a combat that is already running where it is done."""

    NO_ONE = auto()
    ACTOR_IF_AT_A_FIGHTER = auto()
    ACTOR = auto()
    BOTH_SIDES = auto()


class Action(Frozen):
    """An action is something a character does. Its described fields are a command's options."""

    do: ClassVar[str]  # This names the class in stored data, so it is unique and never changes.
    command: ClassVar[str] = ""  # For example "rage", or "hand add" in a group.
    about: ClassVar[str] = ""
    about_group: ClassVar[str] = ""
    deeds: ClassVar[tuple[Deed, ...]] = ()
    edits_sheet: ClassVar[bool] = False  # It needs the right to edit, and is audited.
    spends_xp: ClassVar[bool] = False  # Where sheets are approved, it waits for a GM.
    locked_in_combat: ClassVar[bool] = False  # During a combat, only a GM may do it.
    aims_with: ClassVar[str] = ""  # The option that names another character.
    needs_roster: ClassVar[bool] = False  # Its rule looks at who else is in the combat.
    for_the_table: ClassVar[bool] = False  # Its button runs the table's command, such as /round.

    @property
    def open_while_down(self) -> bool:
        return self.edits_sheet

    @property
    def choices(self) -> dict[str, Any]:
        """Return the fields that someone chose, without any that carry an earlier result."""
        fields = type(self).model_fields
        carried = {name for name, field in fields.items() if marker_of(field, _FromEarlierPlay)}
        return self.model_dump(mode="json", exclude=carried, exclude_defaults=True)

    @property
    def others(self) -> tuple[int, ...]:
        """List any characters that it reaches besides its one target."""
        return ()

    def aimed_at(self, target: int | None) -> list[int]:
        """List whom it is aimed at. An answer, such as a dodge, has a target but does not aim."""
        return [*filter(None, [target]), *self.others] if self.aims_with else []

    @property
    def joins(self) -> Joins:
        return Joins.NO_ONE

    @property
    def brings_the_pack(self) -> bool:
        """If so, the table finds the character's packmates and calls `with_packmates`."""
        return False

    def with_packmates(self, packmates: tuple[int, ...]) -> Self:
        return self

    def as_meant(self) -> "Action":
        """One of a command's options can name another action, as `weapon:stand up` does."""
        return self

    def answered_by(self, typed: "Action") -> bool | None:
        """Say whether a typed command presses this action's button. None means "ask them"."""
        return False

    def together_with(self, others: Sequence[Self]) -> Self:
        """Merge several answers that were chosen in one select."""
        return self

    @property
    def own_words(self) -> str:
        """Return any free text that the user typed and the reply repeats, for erasure to search."""
        return ""

    def with_own_words(self, words: str) -> Self:
        return self


class Consequence(Action):
    """A consequence happens to a character, or finishes a blow, even if they are down."""

    @property
    def open_while_down(self) -> bool:
        return True


class SheetChange(Action):
    edits_sheet: ClassVar = True
    locked_in_combat: ClassVar = True


class Offensive(Action):
    """Any kind of attack takes a target, and brings both sides into a combat."""

    deeds: ClassVar[tuple[Deed, ...]] = (Deed.TURN, Deed.ATTACK)
    aims_with: ClassVar = "target"
    target: str | None = character_field("Who you attack")  # This is kept only if it has no sheet.

    @property
    def is_paid_for(self) -> bool:
        """An attack that costs points must not be thrown at no one by mistake."""
        return False


AnyAction = Annotated[Action, read_by("do"), written_with("do")]


class ButtonId(Frozen):
    """This identifies a button, and stays the same even if the dice before it change."""

    do: str
    choices: dict[str, Any] = Field(default_factory=dict)
    target: int | None = None


class Button(Frozen):
    label: str
    action: AnyAction
    target: int | None = None
    gm: bool = False
    order: str = ""  # The id of the standing order that presses it.
    # A closed button would be refused, so is hidden. It keeps its place, which posted ids rely on.
    closed: bool = False
    price: str = ""  # The points that it would take now, if its label does not say.
    fallback: bool = False  # It is pressed if the standing order would spend a point.
    # On a question's button, this is the key of the prompt that it answers, or "" for none.
    answers: str | None = None

    @property
    def id(self) -> ButtonId:
        return ButtonId(do=self.action.do, choices=self.action.choices, target=self.target)
