"""Undo and override take only what they should."""

import pytest

from tests.support.loopback import ROLE, SIDE_ROOM
from tests.support.server import in_the_open


@pytest.fixture
async def pack(ana, ben):
    await ana.new("bluemountain", "Ash", hp=20)
    await ben.new("bluemountain", "Birch", hp=20)


@pytest.fixture
async def fight(gm, ana, ben, pack):
    await gm.ok("combat start")
    await ana.ok("combat join")
    await ben.ok("combat join")


async def posted(server, channel):
    await server.discord.until(lambda: server.posts(channel), seconds=5)
    return str(server.posts(channel))


async def test_undoing_a_wound_leaves_anothers_override_standing(gm, ana, ben, fight):
    roll = await gm.ok("rage", character="Ash", faces="22")
    await ana.click(roll, "Fox")
    wound = await gm.ok("wound", character="Birch", amount=3, faces="80")
    await gm.ok("round")
    asked = await gm("gm override", action=roll.number, outcome="success")
    assert "Ash: now Homid" in asked.text and "Birch" not in asked.text
    override = await gm.click(asked, "Confirm")
    ash = await ana.sheet()

    await gm.ok("gm undo", action=wound.number)
    assert (await ben.sheet())["hp"] == 20
    assert await ana.sheet() == ash and not ash["frenzy"]

    await gm.rules("gm undo", action=override.number)
    assert (await ana.sheet())["frenzy"]["kind"] == "fox" and (await ben.sheet())["hp"] == 20


async def test_a_scene_ties_no_one_together_and_still_ends_what_it_ends(gm, ana, ben):
    await ana.new("larp", "Moth")
    await ben.new("larp", "Other")
    test = await gm.ok("frenzy", character="Moth", faces="win")
    await ben.ok("burnrage", use="gift")
    scene = await gm.ok("gm time", passed="scene")
    await ben.ok("burnrage", use="gift")

    lost = await gm.confirmed("gm override", action=test.number, outcome="frenzy")
    assert "Has calmed down" in lost.text and not (await ana.sheet())["frenzy"]
    await gm.confirmed("gm undo", action=test.number)
    assert (await ben.sheet())["rage"] == 2
    await gm.rules("gm undo", action=scene.number)
    assert (await ben.sheet())["rage"] == 2 and not (await ana.sheet())["frenzy"]


async def test_a_bare_undo_after_a_setting_undoes_the_setting(gm, ana):
    await ana.new("larp", "Moth")
    await gm.ok("gm moon", phase="half")
    await ana.ok("burnrage", use="gift")
    await gm.ok("gm moon", phase="new")
    await gm.ok("gm rules", rule="berserk", value="iq")
    await gm.ok("gm cards add", name="Moonfall", ability="brawl", rage=2, damage=1)
    await ana("plaintext")
    for _ in range(3):
        last = await gm.ok("gm undo")
    assert "Moonfall" not in (await gm("gm cards list")).text
    assert "berserk: **basic**" in (await gm("gm rules")).text
    assert "Half moon" in (await gm.ok("moon")).text and (await ana.sheet())["rage"] == 3
    await gm.ok("gm undo", action=last.number)
    assert "New moon" in (await gm.ok("moon")).text


async def test_a_bare_undo_after_a_setting_that_it_cannot_change_asks(gm, ana):
    await ana.new("larp", "Moth")
    spend = await ana.ok("burnrage", use="gift")
    await gm.ok("gm role", role=ROLE)
    asked = await gm.refused(f"#{spend.number} Moth", "gm undo")
    assert (await ana.sheet())["rage"] == 3
    await gm.click(asked, "Confirm")
    assert (await ana.sheet())["rage"] == 4


async def test_replacing_a_card_asks_first_and_can_be_undone(gm):
    card = {"name": "Moonfall", "ability": "brawl", "rage": 2}
    await gm.ok("gm cards add", damage=1, **card)
    asked = await gm.refused("replaces the card Moonfall", "gm cards add", damage=9, **card)
    assert "Rage 2, 1 damage" in (await gm("gm cards list")).text.splitlines()[0]
    await gm.click(asked, "Confirm")
    assert "Rage 2, 9 damage" in (await gm("gm cards list")).text.splitlines()[0]
    await gm.ok("gm undo")
    assert "Rage 2, 1 damage" in (await gm("gm cards list")).text.splitlines()[0]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("pool", {"size": 3, "faces": "8 8 8"}),
        ("pool", {"size": 1, "faces": "2"}),
        ("roll", {"dice": "d6"}),
    ],
)
async def test_a_named_outcome_means_the_latest_roll_that_has_it(gm, ana, pack, command, options):
    roll = await gm.ok("rage", character="Ash", faces="22")
    await gm.ok(command, character="Birch", **options)
    assert (
        f"**Failure → Success**: #{roll.number}"
        in (await gm.ok("gm override", outcome="Success")).text
    )
    assert not (await ana.sheet())["frenzy"]


async def test_an_unclear_outcome_is_a_question(gm, ana, ben, pack):
    await gm.ok("rage", character="Ash", faces="22")
    await gm.ok("rage", character="Birch", faces="80")
    asked = await gm.refused("More than one roll", "gm override", outcome="Success")
    await gm.click(asked, "Ash")
    assert not (await ana.sheet())["frenzy"]


async def test_success_never_cuts_a_pool_to_one(gm):
    await gm.ok("pool", size=3, faces="8 8 8")
    await gm.refused("What should it be", "gm override", outcome="Success")


@pytest.mark.parametrize("second", [{"roll": "Birch"}, {}, {"roll": "Birch", "action": 9}])
async def test_two_overrides_in_one_round(gm, ana, ben, fight, second):
    for name in ("Ash", "Birch"):
        await gm.ok("rage", character=name, faces="55")
    await gm.ok("round", faces="22 22")
    first = await gm.ok("gm override", outcome="success", roll="Ash")
    assert first.number == 9
    await gm.ok("gm override", outcome="success", **second)
    assert [(await each.sheet())["frenzy"] for each in (ana, ben)] == [None, None]
    await gm.ok("gm undo", action=first.number)
    assert [bool((await each.sheet())["frenzy"]) for each in (ana, ben)] == [True, False]


async def test_undoing_a_secret_tells_the_table_what_it_saw_that_is_gone(gm, ana):
    await ana.new("dragonwarriors", "Ulfa")
    await gm.new("dragonwarriors", "Troll", npc=True)
    await gm.ok("gm rules", rule="steps", value="press")
    ambush = await gm("attack", character="Troll", target="Ulfa", faces="1", secret=True)
    wound = await ana.click(await gm.follow_up(ambush), "Apply")
    await gm.ok("round")
    undone = await gm.confirmed("gm undo", action=ambush.number)
    told = in_the_open(await gm.follow_up(undone)).text
    assert f"#{wound.number} Ulfa · Wound" in told and "Round 2" in told and "HP 15/15 (+4)" in told
    assert "Critical" not in told and "Troll" not in told


async def test_a_player_hears_that_their_secret_was_undone(gm, ana):
    await ana("roll", dice="d20", secret=True, note="hush")
    told = await gm.follow_up(await gm("gm undo"))
    assert told.pinged == {ana.id} and not told.private and "hush" not in told.text


@pytest.mark.parametrize(
    ("command", "options"), [("gm undo", {}), ("gm override", {"outcome": "4"})]
)
async def test_a_ruling_is_told_where_its_action_was_played(server, gm, command, options):
    roll = await gm.at(SIDE_ROOM).ok("roll", dice="d6 for the traitor")
    assert (await gm(command, action=roll.number, **options)).private
    assert "for the traitor" in await posted(server, SIDE_ROOM)


async def test_each_channel_hears_only_of_its_own_play(server, gm, ana):
    await ana.new("larp", "Moth")
    first = await ana.ok("wound", amount=1)
    await ana.at(SIDE_ROOM).ok("heal", amount=1)
    undone = await gm.confirmed("gm undo", action=first.number)
    assert "an action in another channel" in undone.text and "Heal" not in undone.text
    aside = await posted(server, SIDE_ROOM)
    assert "Heal" in aside and "Wound" not in aside


async def test_redo(gm, ana):
    await ana.new("larp", "Moth")
    first = await ana.ok("burnrage", use="gift")
    await ana.ok("shift", form="crinos")
    played = await ana.sheet()
    undone = await gm.ok("gm undo", action=first.number)
    redone = await gm.ok("gm undo", action=undone.number)
    assert "Brought back" in redone.text and await ana.sheet() == played
    await gm.refused("already undone", "gm undo", action=undone.number)

    again = await gm.ok("gm undo", action=redone.number)
    await ana.ok("burnrage", use="gift")
    await gm.ok("gm undo", action=again.number)
    assert await ana.sheet() == played | {"rage": played["rage"] - 1}


async def test_undoing_a_fatal_wound_gives_back_the_life_and_keeps_a_later_name(gm, ana):
    await ana.new("dragonwarriors", "Ulfa")
    wound = await ana.ok("wound", amount=30)
    await gm.ok("gm rename", character="Ulfa", name="Ulfa the Late")
    await gm.ok("gm undo", action=wound.number)
    assert (await ana.sheet()).items() >= {"hp": 15, "dead": False, "name": "Ulfa the Late"}.items()


@pytest.mark.parametrize(
    ("system", "command", "options", "change", "ruling"),
    [
        (
            "larp",
            "pool",
            {"size": 3, "faces": "5 7 9"},
            {"difficulty": 8},
            "2 successes → 1 success",
        ),
        (
            "apocalypse",
            "attack",
            {"faces": "5 5 5 9"},
            {"difficulty": 5},
            "1 success → 4 successes",
        ),
        (
            "apocalypse",
            "attack",
            {"faces": "9 9 9 9"},
            {"modifier": -2},
            "4 successes → 2 successes",
        ),
        ("apocalypse", "rage", {"faces": "9 9 9 9 2"}, {"difficulty": 10}, "Frenzy → In control"),
        (
            "bluemountain",
            "rage",
            {"faces": "50", "modifier": -30},
            {"modifier": 25},
            "Failure → Success",
        ),
        (
            "bluemountain",
            "wound",
            {"faces": "30", "amount": 1},
            {"modifier": 45},
            "Failure → Success",
        ),
        ("dragonwarriors", "berserk", {"faces": "7"}, {"modifier": 3}, "come → Berserk"),
        ("heroes", "attack", {"faces": "4 4 4"}, {"modifier": -1}, "Hit → Miss"),
        (
            "larp",
            "gnosis",
            {"use": "fetish", "difficulty": 5, "faces": "tie"},
            {"difficulty": 3},
            "sleeps → The fetish wakes",
        ),
    ],
)
async def test_the_same_dice_are_judged_again(gm, system, command, options, change, ruling):
    await gm.new(system, "Ash")
    await gm.ok(command, **options)
    assert ruling in (await gm.ok("gm override", **change)).text


async def test_a_changed_difficulty_holds_through_the_next_override(gm):
    await gm.ok("pool", size=2, faces="7 7")
    await gm.refused("runs from 2 to 10", "gm override", difficulty=11)
    await gm.refused("has no modifier", "gm override", modifier=1)
    await gm.ok("gm override", difficulty=9)
    assert "→ 1 success" in (await gm.ok("gm override", faces="8 9")).text


async def test_a_bare_undo_after_a_ruling_on_another_channel_asks_which(gm, ana):
    await ana.new("heroes", "Hild")
    await ana.ok("wound", amount=1)
    far = await ana.at(SIDE_ROOM).ok("roll", dice="d6")
    ruling = await gm("gm override", action=far.number, outcome="4")
    await gm.click(await gm.refused("Which", "gm undo"), f"#{ruling.number}")
    assert (await ana.sheet())["en"] == 1


async def test_an_undo_says_what_now_holds(gm):
    await gm.ok("gm moon", phase="half")
    await gm.ok("gm moon", phase="new")
    assert "The moon is half" in (await gm.ok("gm undo")).text
    await gm.ok("combat start")
    await gm.ok("round")
    assert "in round 1" in (await gm.ok("gm undo")).text


async def test_a_modifier_takes_over_from_an_earlier_difficulty(gm, ana):
    await ana.new("apocalypse", "Ember")
    await gm.ok("gm moon", phase="half")
    await gm.ok("rage", character="Ember", faces="5 5 5 5 2")
    await gm.ok("gm override", difficulty=9)
    await gm.ok("gm override", modifier=-1)
    assert (await ana.sheet())["frenzy"]
