"""A server can add its own items, such as combat cards, to a system's content."""

from typing import Any, ClassVar

from bot.rules.base.errors import Refusal, validated
from bot.rules.base.text import clip, quoted, series
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.content import Content
from bot.table.commands.request import Receipt, confirm
from bot.table.commands.settings import Setting
from bot.table.stored_settings import item_key
from bot.table.unit_of_work import UnitOfWork


class AddItems(Setting):
    ask: ClassVar = "gm content add"
    content: str
    items: tuple[dict[str, Any], ...]
    unread: tuple[str, ...] = ()  # These columns of the file are no part of an item.
    confirmed: bool = False

    @property
    def kind(self) -> str:
        return f"gm {self.content} add"

    def apply(self, uow: UnitOfWork) -> Receipt:
        content = RULEBOOK.content[self.content]
        require_right_to_add(content, uow)
        items = [validated(content.model, fields) for fields in self.items]
        own, built_in = uow.store.content.all(content), content.built_in()
        # An item that matches the built-in one is not the server's own.
        given = {item.key: item for item in items}
        new = {key: None if item == built_in.get(key) else item for key, item in given.items()}
        if (total := sum(map(bool, (own | new).values()))) > content.most:
            raise Refusal(
                f"A server can have {content.most:,} {content.name} of its own, "
                f"and that makes {total:,}."
            )
        for key, item in new.items():
            if item and item != own.get(key):
                content.check(item)
        present = {**built_in, **own}
        changed = [
            present[key].title for key, item in given.items() if present.get(key, item) != item
        ]
        if changed and not self.confirmed:
            which = clip(series(changed, "and"), 600)
            question = f"That replaces the {content.name if changed[1:] else content.noun} {which}."
            raise confirm(f"{question} Go on?", self.replace(confirmed=True))
        for key, item in new.items():
            if item != own.get(key):
                old = own.get(key)
                was = old and old.model_dump(mode="json", exclude_defaults=True)
                uow.changes.note_setting(item_key(content.name, key), was)
                as_json = item and item.model_dump(mode="json", exclude_defaults=True)
                uow.changes.put_setting(item_key(content.name, key), as_json)

        added = [item.title for key, item in given.items() if key not in present]
        told = [
            f"{verb} {len(titles)} {content.name}" if titles[1:] else f"{verb} {titles[0]}"
            for verb, titles in (("Added", added), ("Replaced", changed))
            if titles
        ]
        notes = []
        if self.unread:
            notes.append(f"Columns not read: {clip(', '.join(self.unread), 200)}.")
        outcome = ". ".join(told) or "Nothing differs from what the server has"
        return self.logged(uow, content.name.title(), outcome, *notes)


def require_right_to_add(content: Content[Any], uow: UnitOfWork) -> None:
    uow.rights.require_gm(f"add {content.name} for the whole server")


def read_spreadsheet(content: Content[Any], data: bytes) -> AddItems:
    items, unread = content.read_file(data)
    fields = tuple(item.model_dump(mode="json", exclude_defaults=True) for item in items)
    return AddItems(content=content.name, items=fields, unread=tuple(unread))


class RemoveItem(Setting):
    ask: ClassVar = "gm content remove"
    content: str
    name: str

    @property
    def kind(self) -> str:
        return f"gm {self.content} remove"

    def apply(self, uow: UnitOfWork) -> Receipt:
        content = RULEBOOK.content[self.content]
        uow.rights.require_gm(f"remove a {content.noun}")
        own = uow.store.content.all(content).values()
        if not (found := [each for each in own if each.is_called(self.name)]):
            why = "is built in, so can be replaced but not removed"
            if not any(each.is_called(self.name) for each in content.built_in().values()):
                why = f"is not a {content.noun}"
            raise Refusal(f"{quoted(self.name)} {why}. See /gm {content.name} list.")
        item, *others = found
        if others:
            raise Refusal(f"That could be {series(each.title for each in found)}. Give one.")
        uow.changes.put_setting(item_key(content.name, item.key), None)
        after = content.once_removed
        if item.key in content.built_in():
            after = f"The built-in {content.noun} of that name is back."
        return self.logged(uow, content.name.title(), f"Removed {item.title}", after)
