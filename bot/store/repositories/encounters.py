"""A server's saved encounters are kept among its own content."""

from typing import NamedTuple

from bot.rules.base.model import Frozen
from bot.rules.sheets.orders import Orders
from bot.rules.sheets.sheet import AnySheet
from bot.store import codec, schema
from bot.store.repositories.rows import Repository

_KIND = "saved encounters"


class SavedFoe(Frozen):
    name: str
    side: str
    sheet: AnySheet  # It is already fresh.
    orders: Orders = Orders()
    owner: int
    lasting: int | None = None  # This is the id of an NPC that outlives its combats.


class Encounter(Frozen):
    name: str
    saved_by: int
    foes: tuple[SavedFoe, ...]


class Outline(NamedTuple):
    key: str
    name: str
    foes: tuple[str, ...]


class Encounters(Repository):
    def one(self, key: str) -> Encounter | None:
        row = self._rows.one(schema.content, kind=_KIND, name_key=key)
        return codec.decode(Encounter, row.doc) if row else None

    def outlines(self) -> list[Outline]:
        """Only names are read, since autocomplete asks at each keystroke."""
        docs = {r.name_key: codec.unpack(r.doc) for r in self._rows.all(schema.content, kind=_KIND)}
        found = (
            Outline(key, doc["name"], tuple(foe["name"] for foe in doc["foes"]))
            for key, doc in docs.items()
        )
        return sorted(found, key=lambda each: each.name.casefold())

    def put(self, key: str, encounter: Encounter | None) -> None:
        self._rows.delete(schema.content, kind=_KIND, name_key=key)
        if encounter:
            row = {"kind": _KIND, "name_key": key, "doc": codec.encode(encounter)}
            self._rows.insert(schema.content, row)
