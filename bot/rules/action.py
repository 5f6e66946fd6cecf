"""The base of every action, and reading a stored one back as its own class."""

from collections.abc import Collection
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, SerializeAsAny

from bot.rules.model import Frozen, Kinds

_ACTIONS = Kinds("do")


class Action(Frozen):
    """One step of play. The default of `do` names it in the log, so it never changes."""

    do: str
    offensive: ClassVar[bool] = False  # takes a target, and brings both sides into a combat
    reads_cards: ClassVar[bool] = False

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        _ACTIONS.add(cls)

    @classmethod
    def command(cls) -> str:
        return f"/{cls.model_fields['do'].default}"

    @property
    def card_named(self) -> str | None:
        return None


def in_defined_order(kinds: Collection[type[Action]]) -> list[type[Action]]:
    return [kind for kind in _ACTIONS.by_name.values() if kind in kinds]


AnyAction = Annotated[SerializeAsAny[Action], BeforeValidator(_ACTIONS.revive)]
