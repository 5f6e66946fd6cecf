"""A server can store its own items, such as cards, beside those of a system."""

from bot.rules.engine.content import Content, Each
from bot.store import codec, schema
from bot.store.repositories.rows import Repository


class OwnContent(Repository):
    def one(self, content: Content[Each], key: str) -> Each | None:
        row = self._rows.one(schema.content, kind=content.name, name_key=key)
        return codec.decode(content.model, row.doc) if row else None

    def all(self, content: Content[Each]) -> dict[str, Each]:
        rows = self._rows.all(schema.content, kind=content.name)
        return {row.name_key: codec.decode(content.model, row.doc) for row in rows}

    def put(self, content: Content[Each], items: dict[str, Each | None]) -> None:
        keys = {key: {"kind": content.name, "name_key": key} for key in items}
        rows = (keys[key] | {"doc": codec.encode(item)} for key, item in items.items() if item)
        self._rows.delete_each(schema.content, *keys.values())
        self._rows.insert(schema.content, *rows)
