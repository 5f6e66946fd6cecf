"""Long lists are shown a page at a time."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.rules.base.errors import Refusal

T = TypeVar("T")

PAGE = 15
LAST_PAGE = 100_000


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    number: int
    more: bool


def skip_to(page: int, size: int) -> int:
    if not 1 <= page <= LAST_PAGE:
        raise Refusal(f"page runs from 1 to {LAST_PAGE:,}.")
    return (page - 1) * size


def paged(one_too_many: Sequence[T], page: int, size: int) -> Page[T]:
    if page > 1 and not one_too_many:
        raise Refusal(f"There is no page {page}. Leave page out to start from the first.")
    return Page(one_too_many[:size], page, len(one_too_many) > size)
