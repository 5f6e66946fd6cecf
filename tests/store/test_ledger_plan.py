"""A page of the XP ledger costs the same however long the log is."""

import pytest

from bot.store.store import Store
from tests.store.test_query_plans import check, plans

__all__ = ["plans"]
pytestmark = pytest.mark.sqlite


async def test_a_page_walks_one_characters_part_of_the_index(plans):
    steps = await plans(lambda c: Store(c, 1).ledgers.newest("e1", skip=10, limit=11))
    check(steps)
    assert "subject=?" in steps[0]
