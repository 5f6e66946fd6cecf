"""A player who picks a hidden NPC's name gets it, and the two are told apart from then on."""

import pytest

from tests.support.characters import OPTIONS
from tests.support.loopback import SIDE_ROOM
from tests.support.server import in_the_open

NPC, PLAYER = "Rolf (NPC)", "Rolf (player)"


@pytest.fixture
async def two_rolfs(gm, ana, ben):
    await gm.new("apocalypse", "Rolf", npc=True, rage=9)
    await ben.new("apocalypse", "Mara")
    return await ana.new("apocalypse", "Rolf", rage=2)


@pytest.mark.parametrize("system", OPTIONS)
async def test_taking_the_name_looks_as_taking_a_free_one(gm, ana, system):
    await gm.new(system, "Rolf", npc=True)
    free, taken = [in_the_open(await ana.new(system, name)) for name in ("Ulfa", "Rolf")]
    assert taken.labels == free.labels
    assert await ana.suggestions("sheet show", "character", "rol") == {"Rolf": "Rolf"}
    assert (await ana.sheet("Rolf"))["name"] == "Rolf"
    await ana.refused("no character called", "sheet show", character=NPC)


async def test_an_import_takes_the_name_too(gm, ana):
    await gm.new("apocalypse", "Rolf", npc=True)
    review = await ana.review("Name: Rolf\nBreed: Homid   Auspice: Theurge   Tribe: Uktena")
    assert "already" not in review.text
    assert "Imported" in (await ana._past_review(review)).text


async def test_a_name_that_its_taker_knows_is_still_refused(two_rolfs, gm, ben):
    options = OPTIONS["heroes"]
    await ben.refused("already has a Rolf", "sheet new heroes", name="rolf", **options)
    await gm.new("heroes", "Vance", npc=True)
    await gm.refused("already has a Vance", "sheet new heroes", name="Vance", **options)
    await gm.refused("is taken", "gm rename", character="Mara", name="Vance")
    await gm.ok("gm scene", add="Vance")
    await ben.refused("already has a Vance", "sheet new heroes", name="Vance", **options)
    await ben.at(SIDE_ROOM).new("heroes", "Vance")


async def test_a_gm_must_say_which_is_meant(two_rolfs, gm):
    await gm.refused(f"{PLAYER} or {NPC}", "wound", character="Rolf", amount=1)
    assert [*await gm.suggestions("sheet show", "character", "rol")] == [PLAYER, NPC]
    assert [(await gm.sheet(each))["rage"] for each in (PLAYER, NPC, "rolf (npc)")] == [2, 9, 9]


async def test_once_they_meet_each_is_still_reached(two_rolfs, gm, ana, ben):
    await gm.ok("gm scene", add=NPC)
    assert (await ana.sheet("Rolf"))["rage"] == 2
    question = await ben("attack", target="Rolf")
    assert question.private and "More than one" in question.text
    assert {PLAYER, NPC} <= set(question.labels)

    # No one strikes at themselves, so Ana's Rolf means the other.
    await ana.ok("attack", target="Rolf")
    assert {PLAYER, NPC} <= set(await ben.suggestions("attack", "target", "rol"))


async def test_a_rewrite_keeps_both_and_a_rename_parts_them(two_rolfs, gm):
    await gm.ok("gm scene", add=NPC)
    await gm.ok("gm award", character=PLAYER, xp=3)
    await gm.rules("gm undo", action=2)
    assert [(await gm.sheet(each)).get("xp", 0) for each in (PLAYER, NPC)] == [3, 0]
    await gm.ok("gm rename", character=NPC, name="Vance")
    assert (await gm.sheet("Rolf"))["rage"] == 2
    await gm.rules("gm undo")
    assert (await gm.sheet(NPC))["rage"] == 9


async def test_the_npc_cannot_become_a_second_player_of_that_name(two_rolfs, gm, ben):
    question = await gm("gm give", character=NPC, member=ben.member)
    assert "is taken" in (await gm.click(question, "As a player character")).text


async def test_erasing_the_player_leaves_the_npc(two_rolfs, gm, ana):
    await ana.confirmed("privacy delete")
    assert (await gm.sheet("Rolf"))["rage"] == 9


async def test_a_name_that_looks_like_a_label_catches_nothing(two_rolfs, gm, ben):
    await ben.new("apocalypse", NPC, rage=4)
    offered = await gm.suggestions("sheet show", "character", "rol")
    rage = {name: (await gm.sheet(name))["rage"] for name in offered}
    assert rage == {PLAYER: 2, NPC: 9, f"{NPC} (player)": 4}
    assert (await ben.sheet(NPC))["rage"] == 4
    assert [*await gm.suggestions("gm scene", "add", "rol")] == [NPC]


async def test_removing_and_deleting_say_which_is_meant(two_rolfs, gm):
    assert PLAYER in await gm.suggestions("gm scene", "remove", "ro")
    await gm.refused(f"Delete {NPC}?", "sheet delete", character=NPC)
