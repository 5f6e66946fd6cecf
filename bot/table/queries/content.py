"""These queries list and export a system's content, such as combat cards."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.rules.engine.content import Content
from bot.table.queries.pages import PAGE, Page, paged, skip_to
from bot.table.unit_of_work import UnitOfWork


class ListedItem(NamedTuple):
    name: str
    summary: Sequence[str]
    own: bool  # The server added this item.


def item_list(uow: UnitOfWork, content: Content[Any], page: int) -> Page[ListedItem]:
    """List a page of items, with the server's own first."""
    own = uow.store.content.all(content)
    items = sorted({**content.built_in(), **own}.values(), key=lambda i: (i.key not in own, i.key))
    shown = items[skip_to(page, PAGE) :][: PAGE + 1]
    return paged([ListedItem(i.title, content.summary(i), i.key in own) for i in shown], page, PAGE)


def spreadsheet(uow: UnitOfWork, content: Content[Any], *, built_in_too: bool) -> bytes:
    uow.rights.require_gm(f"export {content.name}")
    own = uow.store.content.all(content)
    items = {**content.built_in(), **own} if built_in_too or not own else own
    return content.write_file(sorted(items.values(), key=lambda item: item.key))
