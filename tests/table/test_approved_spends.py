"""Where sheets are approved, a spend of XP waits for a GM."""

import pytest

from tests.support.loopback import SIDE_ROOM
from tests.support.server import in_the_open


@pytest.fixture(autouse=True)
async def mara(gm, ana):
    """An Ability costs twice its present rating, so Brawl 3 and Dodge 3 cost 4 XP each."""
    await ana.new("apocalypse", "Mara")
    await gm.ok("gm rules", rule="sheets", value="approved")
    await gm.ok("gm award", character="Mara", xp=10)


async def numbers(player):
    sheet = await player.sheet()
    return sheet["brawl"], sheet["dodge"], sheet["xp"]


async def test_a_spend_waits_and_is_made_on_approval(gm, ana):
    asked = await ana.confirmed("xp spend", trait="brawl")
    assert "4 XP" in in_the_open(asked).text and await numbers(ana) == (2, 2, 10)
    assert "Waiting for a GM" in (await ana("sheet show")).text
    review = await gm.at(SIDE_ROOM)("gm review")
    assert "Brawl" in review.text and "4 XP" in review.text
    await gm.at(SIDE_ROOM).click(review, "Approve")
    assert await numbers(ana) == (3, 2, 6)
    await gm.rules("gm undo", action=5)
    assert await numbers(ana) == (2, 2, 10) and "Brawl" in (await gm("gm review")).text


async def test_several_wait_but_cannot_overspend(gm, ana):
    for trait in ("brawl", "dodge"):
        await ana.confirmed("xp spend", trait=trait)
    await ana.refused("already", "xp spend", trait="brawl", price=1)
    await ana.refused("already", "xp spend", trait="brawl", rating=4, price=1)
    await ana.refused("spends that wait", "xp spend", trait="occult")
    await gm.click(await gm.click(await gm("gm review"), "Next"), "Approve")
    assert await numbers(ana) == (2, 3, 6)
    review = await gm("gm review")
    await gm.ok("gm award", character="Mara", xp=-3)
    assert (await gm.click(review, "Approve")).private and await numbers(ana) == (2, 3, 3)
    review = await gm("gm review")
    assert review.labels == ["Send back"]
    await gm.fill(await gm.click(review, "Send back"), "Save up first")
    assert "Save up first" in (await ana("sheet submit")).text


async def test_the_gm_sees_that_a_player_named_a_lower_price(gm, ana):
    await ana.confirmed("xp spend", trait="brawl", price=1)
    assert "usual price is 4" in (await gm("gm review")).text


async def test_a_player_withdraws_a_spend(gm, ana):
    await ana.confirmed("xp spend", trait="brawl")
    review = await gm("gm review")
    await ana.click(await ana("sheet submit"), "Withdraw Brawl +1")
    assert "changed nothing" in (await gm.click(review, "Approve")).text
    assert await numbers(ana) == (2, 2, 10)


async def test_a_gm_and_a_draft_spend_at_once(gm, ana, ben):
    await gm.confirmed("xp spend", character="Mara", trait="brawl")
    await ben.new("apocalypse", "Rolf")
    await gm.ok("gm award", character="Rolf", xp=10)
    await ben.confirmed("xp spend", trait="brawl")
    assert await numbers(ana) == await numbers(ben) == (3, 2, 6)


async def test_a_rewrite_plays_the_request_and_its_approval_again(gm, ana):
    await gm.ok("gm award", character="Mara", xp=1)
    await ana.confirmed("xp spend", trait="brawl")
    await gm.at(SIDE_ROOM).click(await gm.at(SIDE_ROOM)("gm review"), "Approve")
    await gm.rules("gm undo", action=4)
    assert await numbers(ana) == (3, 2, 6)
    await gm.rules("gm undo", action=3)
    assert await numbers(ana) == (2, 2, 0)
    await gm.refused("Nothing waits", "gm review")


async def test_a_gift_cannot_wait_behind_one_that_would_raise_its_price(gm, ben):
    """A 5th-edition Gift costs twice the new number of Gifts."""
    await gm.ok("gm rules", rule="sheets", value="everyone")
    await ben.new("werewolf5", "Juno")
    await gm.ok("gm rules", rule="sheets", value="approved")
    await gm.ok("gm award", character="Juno", xp=20, glory=3)
    await ben.confirmed("xp spend", trait="Catfeet")
    await ben.refused("would change this price", "xp spend", trait="Eyes of the Owl")
    await gm.click(await gm("gm review"), "Approve")
    assert "4 XP" in (await ben.confirmed("xp spend", trait="Eyes of the Owl")).text


async def test_a_price_queries_an_unusual_rating_and_rank_names_its_button(ana):
    assert "is usual" in (await ana("xp spend", trait="Pure Breed", rating=9, price=1)).text
    await ana.refused("Grant Rank", "xp spend", trait="Rank")
