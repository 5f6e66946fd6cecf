"""Content is a list that a system ships and a server can add to, such as combat cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from bot.rules.base.model import Frozen
from bot.rules.base.text import fold
from bot.rules.sheets.library import Entries


class Item(Frozen):
    """An item's described fields are the options of `/gm … add`."""

    name: str

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def title(self) -> str:
        """No other item of its content has this title, though one may have its name."""
        return self.name

    def is_called(self, typed: str) -> bool:
        return fold(typed) in (fold(self.name), fold(self.title))


Each = TypeVar("Each", bound=Item)

Consulted = dict[str, dict[str, dict[str, Any]]]
"""This holds the items that an action read, as JSON, by their content's name and their key."""


class Spreadsheet(NamedTuple, Generic[Each]):
    items: Sequence[Each]
    unread: Sequence[str]  # These columns are not part of an item.


@dataclass(frozen=True)
class Content(Generic[Each]):
    """Declaring content gives the GM `/gm NAME add`, `remove`, `list`, `import` and `export`."""

    name: str  # This names it in stored data, as "cards" does.
    noun: str  # This names one item, as "card" does.
    about: str
    model: type[Each]
    most: int  # A server can add this many of its own.
    built_in: Callable[[], Mapping[str, Each]]
    summary: Callable[[Each], Sequence[str]]  # It gives phrases for a list.
    read_file: Callable[[bytes], Spreadsheet[Each]]
    write_file: Callable[[Iterable[Each]], bytes]
    once_removed: str  # This tells the GM what happens to sheets that held the item.
    check: Callable[[Each], None] = lambda _: None  # It refuses an item that could not be played.
    has_add: bool = True  # Without this, some other command adds an item.
    copied_to_sheets: bool = False  # Each change then gives the server a new stamp.


class OwnItems(Protocol):
    """This gives the items that one server has added."""

    def one(self, content: Content[Each], key: str) -> Each | None: ...

    def all(self, content: Content[Each]) -> dict[str, Each]: ...


class ServerPowers(NamedTuple):
    """The stamp rises with each change to a server's own powers. At 0 it has never had any."""

    stamp: int = 0
    of_game: Callable[[str], Entries] = lambda _: {}


NO_POWERS = ServerPowers()


class Library:
    """A library finds a server's own items first, and then the built-in ones.

    It notes what it was asked for, so that an override can be given the same as `logged`.
    """

    def __init__(
        self,
        own: OwnItems | None = None,
        logged: Consulted | None = None,
        powers: ServerPowers = NO_POWERS,
    ) -> None:
        self.powers = powers
        self._own = own
        self._logged = logged or {}
        self.consulted: Consulted = {}

    def find(self, content: Content[Each], name: str) -> Each | None:
        key = fold(name)
        if logged := self._logged.get(content.name, {}).get(key):
            item: Each | None = content.model.model_validate(logged)
        else:
            own = self._own.one(content, key) if self._own else None
            item = own or content.built_in().get(key)
        if item:
            as_json = item.model_dump(mode="json", exclude_defaults=True)
            self.consulted.setdefault(content.name, {})[key] = as_json
        return item

    def all(self, content: Content[Each]) -> dict[str, Each]:
        return {**content.built_in(), **(self._own.all(content) if self._own else {})}
