"""A server can store its own items, such as cards, beside those of a system."""

from functools import lru_cache
from typing import cast

from sqlalchemy import func, select

from bot.rules.engine.content import Content, Each, Item
from bot.store import codec, schema
from bot.store.repositories.rows import Repository
from bot.store.schema import replaced_content

_NO_ITEM = codec.pack({})  # It is too short to deflate in more than one way.


@lru_cache(maxsize=2_048)  # Autocomplete reads a server's whole list at each keystroke.
def _decoded(model: type[Item], doc: bytes) -> Item:
    return codec.decode(model, doc)


def _item_in(content: Content[Each], doc: bytes) -> Each:
    return cast(Each, _decoded(content.model, doc))


class OwnContent(Repository):
    def one(self, content: Content[Each], key: str) -> Each | None:
        row = self._rows.one(schema.content, kind=content.name, name_key=key)
        return _item_in(content, row.doc) if row else None

    def all(self, content: Content[Each]) -> dict[str, Each]:
        return {key: _item_in(content, doc) for key, doc in self._docs(content).items()}

    def as_at(self, content: Content[Each], stamp: int) -> dict[str, Each]:
        """Give the items as they were at a stamp, by putting back what was replaced since."""
        table = replaced_content
        since = select(table).where(self._rows.of(table), table.c.stamp > stamp)
        rows = self._fetch(since.order_by(table.c.stamp.desc()))
        docs = self._docs(content) | {r.name_key: r.doc for r in rows if r.kind == content.name}
        return {key: _item_in(content, doc) for key, doc in docs.items() if doc != _NO_ITEM}

    def put(self, content: Content[Each], items: dict[str, Each | None]) -> None:
        keys = {key: {"kind": content.name, "name_key": key} for key in items}
        if content.copied_to_sheets:
            last = select(func.max(replaced_content.c.stamp)).where(self._rows.of(replaced_content))
            stamp, was = (self._fetch(last)[0][0] or 0) + 1, self._docs(content)
            replaced = (keys[k] | {"stamp": stamp, "doc": was.get(k, _NO_ITEM)} for k in items)
            self._rows.insert(replaced_content, *replaced)
        rows = (keys[key] | {"doc": codec.encode(item)} for key, item in items.items() if item)
        self._rows.delete_each(schema.content, *keys.values())
        self._rows.insert(schema.content, *rows)

    def _docs(self, content: Content[Each]) -> dict[str, bytes]:
        return {row.name_key: row.doc for row in self._rows.all(schema.content, kind=content.name)}
