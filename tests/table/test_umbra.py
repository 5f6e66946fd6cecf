"""A sheet knows which side of the Gauntlet it is on, and a pack crosses together."""

import pytest

from tests.support.loopback import THREAD


async def in_umbra(gm, *names):
    return ["in the Umbra" in (await gm("sheet show", character=name)).text for name in names]


@pytest.fixture
async def storm(gm, ana, ben):
    """Mara and Rolf are of one pack. Stray is of none, and Far is in another scene."""
    await ana.at(THREAD).new("apocalypse", "Far")
    await ana.new("apocalypse", "Mara", gnosis=3)
    await ben.new("apocalypse", "Rolf")
    await gm.new("apocalypse", "Stray")
    for name, pack in {"Far": "Storm", "Mara": "Storm", "Rolf": "the storm"}.items():
        await gm("sheet set", character=name, field="pack", value=pack)


EVERYONE = ("Mara", "Rolf", "Stray", "Far")


async def test_one_roll_takes_the_packmates_in_the_scene_there_and_back(storm, server, gm, ana):
    server.load(8, 2, 3)
    await ana.choose(await ana("gnosis", use="sidestep", pack=True), "Choose", "Street 7")
    assert await in_umbra(gm, *EVERYONE) == [True, True, False, False]
    assert "in the Umbra" in (await ana("sheet show", character="Rolf")).text
    await ana.ok("gnosis", use="sidestep", pack=True, spend=True)
    assert not any(await in_umbra(gm, *EVERYONE))
    assert (await ana.sheet())["gnosis"] == 2


async def test_a_botch_catches_the_whole_pack_until_it_is_overridden(storm, server, gm, ana):
    server.load(1, 2, 3)
    await ana.ok("gnosis", use="sidestep", pack=True, difficulty=7)
    assert [(await gm.sheet(name))["stuck"] for name in EVERYONE] == [True, True, False, False]
    await gm.rules("gm override", outcome="1")
    assert await in_umbra(gm, *EVERYONE) == [True, True, False, False]
    assert not (await gm.sheet("Rolf"))["stuck"]


async def test_a_packmate_who_is_across_already_is_not_brought_back(storm, gm, ana, ben):
    await ben.ok("gnosis", use="sidestep", spend=True)
    assert await in_umbra(gm, "Mara", "Rolf") == [False, True]
    await ana.refused("No packmate", "gnosis", use="sidestep", pack=True, spend=True)
    await ana.refused("Leave pack out", "gnosis", use="gift", pack=True)


async def test_a_blow_across_the_gauntlet_is_queried(storm, gm, ana):
    await gm.ok("gm state", character="Mara", set="umbra")
    asked = await ana("attack", target="Stray")
    assert asked.private and "Mara is in the Umbra, and Stray is not" in asked.text
    await gm.refused("no combat", "combat status")
    assert not (await ana.click(asked, "Attack anyway")).private


async def test_foes_who_attack_together_pick_targets_on_their_own_side(storm, gm, ana):
    await gm.ok("gm state", character="Mara", set="umbra")
    await gm.ok("combat start")
    for name in ("Mara", "Rolf"):
        await gm.ok("combat join", character=name)
    await gm.ok("combat join", character="Guard", count=2, attack=3, damage="2")
    panel = await gm.click(await gm.ok("combat status"), "Act")
    volley = await gm.click(panel, "All 2 attack")
    assert "Rolf" in volley.text and "Mara" not in volley.text


async def test_a_larp_pack_crosses_on_the_retest(gm, ana, ben):
    await ana.new("larp", "Mara", primal_urge=1)
    await ben.new("larp", "Rolf")
    failed = await gm.ok(
        "gnosis", character="Mara", use="sidestep", pack=True, difficulty=5, faces="lose"
    )
    assert await in_umbra(gm, "Mara", "Rolf") == [False, False]
    await ana.click(failed, "Retest (Primal Urge)")
    await gm.rules("gm override", outcome="Steps sideways")
    assert await in_umbra(gm, "Mara", "Rolf") == [True, True]


async def test_the_rite_of_shadow_passage_takes_a_5th_edition_pack(gm, ana, ben):
    await ana.new("werewolf5", "Mara", wisdom=3)
    await ben.new("werewolf5", "Rolf")
    await ana("power add", name="Rite of Shadow Passage")
    for there in (True, False):
        await gm.ok(
            "use", character="Mara", name="Rite of Shadow Passage", difficulty=1, faces="8 8 8"
        )
        assert await in_umbra(gm, "Mara", "Rolf") == [there, there]


async def test_foes_arrive_where_the_players_are(gm, ana):
    await ana.new("apocalypse", "Mara")
    await ana.ok("gnosis", use="sidestep", spend=True)
    await gm.ok("combat start")
    await gm.ok("combat join", stock="gutter bane")
    await gm.ok("combat join", character="Mite", count=2, attack=3)
    await gm("combat save", name="Nest")
    assert all(await in_umbra(gm, "Gutter Bane", "Mite 1", "Mite 2"))
    await gm.ok("combat end")
    await gm.ok("gm state", character="Mara", clear="umbra")
    await gm.ok("combat start", encounter="Nest")
    assert not any(await in_umbra(gm, "Gutter Bane", "Mite 1"))


async def test_an_extra_chosen_over_a_like_named_npc_arrives_in_the_umbra_too(gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.new("apocalypse", "Guard Captain", npc=True)
    await ana.ok("gnosis", use="sidestep", spend=True)
    await gm.ok("combat start")
    await gm.click(await gm("combat join", character="Guard"), "Guard (no sheet)")
    assert await in_umbra(gm, "Guard", "Guard Captain") == [True, False]


async def test_foes_follow_the_players_when_a_crossing_is_rewritten(server, gm, ana):
    await ana.new("apocalypse", "Mara", gnosis=1)
    server.load(2)
    await ana.ok("gnosis", use="sidestep", difficulty=7)
    crossing = 2
    await gm.ok("combat start")
    await gm.ok("combat join", stock="gutter bane")
    await gm.rules("gm override", action=crossing, outcome="1")
    assert all(await in_umbra(gm, "Mara", "Gutter Bane"))
    await gm.rules("gm undo", action=crossing)
    assert not any(await in_umbra(gm, "Mara", "Gutter Bane"))


async def test_a_rewrite_takes_back_a_blow_that_would_cross_unasked(server, gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.new("apocalypse", "Vance")
    moved = 3
    await gm.ok("gm state", character="Mara", set="umbra")
    await gm.ok("gm state", character="Vance", set="umbra")
    await gm.ok("attack", character="Vance", target="Mara", faces="2 2 2")
    preview = await gm("gm undo", action=moved)
    assert "#5 goes" in preview.text and "cross the Gauntlet" in preview.text


async def test_a_blow_that_was_sent_across_outlasts_a_rewrite_and_its_reversal(gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.new("apocalypse", "Vance")
    moved = 3
    await gm.ok("gm state", character="Mara", set="umbra")
    await gm.click(await gm("attack", character="Vance", target="Mara"), "Attack anyway")
    await gm.rules("gm undo", action=moved)
    reversal = await gm("gm undo", action=5)
    assert not reversal.private and all(await in_umbra(gm, "Mara"))
    assert "undone" not in (await gm("log", action=4)).text.lower()


async def test_a_power_across_the_gauntlet_is_queried_and_rewritten_as_a_blow_is(gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.new("apocalypse", "Vance")
    await ana.ok("power add", name="Zap", effect="2 lethal")
    moved = (await gm.ok("gm state", character="Vance", set="umbra")).number
    asked = await ana("use", name="Zap", target="Vance")
    assert "Can the power cross" in asked.text and "Use anyway" in asked.labels
    await gm.ok("gm state", character="Mara", set="umbra")
    zap = await ana.ok("use", name="Zap", target="Vance")
    assert f"#{zap.number} goes" in (await gm("gm undo", action=moved)).text


@pytest.mark.parametrize(
    ("system", "command", "options"),
    [
        ("apocalypse", "pool", {"size": "4", "against": "Vance"}),
        ("werewolf5", "pool", {"size": "4", "against": "Vance"}),
        ("larp", "challenge", {"traits": "social", "target": "Vance"}),
    ],
)
async def test_a_contest_across_the_gauntlet_is_queried(gm, ana, system, command, options):
    await ana.new(system, "Mara")
    await gm.new(system, "Vance")
    await gm.ok("gm state", character="Vance", set="umbra")
    asked = await ana.refused("Can the contest cross the Gauntlet?", command, **options)
    assert not (await ana.click(asked, "Go on anyway")).private


async def test_a_retest_goes_on_without_a_packmate_who_was_deleted(gm, ana, ben):
    await ana.new("larp", "Mara", primal_urge=1)
    await ben.new("larp", "Rolf")
    failed = await gm.ok(
        "gnosis", character="Mara", use="sidestep", pack=True, difficulty=5, faces="lose"
    )
    await ben.confirmed("sheet delete")
    await ana.click(failed, "Retest (Primal Urge)")
    await gm.rules("gm override", outcome="Steps sideways")
    assert await in_umbra(gm, "Mara") == [True]
