"""Nothing reaches the wrong eyes."""

import json

import pytest

from tests.support.loopback import SIDE_ROOM
from tests.support.server import in_the_open


async def all_that_reaches(player, *replies):
    """These replies' public messages, and all that the player can look up."""
    seen = [in_the_open(reply) for reply in replies]
    seen += [await player("log", action=reply.number) for reply in replies]
    seen += [await player("log"), await player("combat status"), await player("privacy export")]
    seen += [await player("log", view=view) for view in ("tonight", "dice", "recap")]
    return "\n".join(
        text
        for each in seen
        for text in (each.text, *each.labels, *map(bytes.decode, each.files.values()))
    )


async def test_an_npcs_sheetless_rolls_show_only_their_result(gm, ana):
    await gm.new("larp", "Dancer", npc=True)
    await gm.ok("combat start")
    await gm.ok("combat join", character="Guard")
    roll = await gm.ok("roll", dice="1d20+7", character="Dancer")
    pool = await gm.ok("pool", size=13, character="Guard")
    again = await gm.ok("gm override", faces="9 " * 15)
    seen = await all_that_reaches(ana, roll, pool, again)
    assert not [
        word for word in ("d20", "+ 7", "13 dice", "d10", "✓", "not needed") if word in seen
    ]
    assert "+ 7" in (await gm.click(roll, "GM's view")).text


async def test_a_berserk_npcs_reach_is_the_gms(gm, ana):
    await gm.new("bluemountain", "Dancer", npc=True, tmr=14)
    frenzy = await gm.ok("gm state", character="Dancer", set="berserk")
    assert "35 feet" not in await all_that_reaches(ana, frenzy)
    assert "35 feet" in (await gm.click(frenzy, "GM's view")).text


async def test_a_hit_does_not_give_away_an_npcs_armour(gm, ana):
    await ana.new("heroes", "Hrolf")
    await gm.new("heroes", "Ogre", npc=True, ar=2)
    hit = await gm.ok("attack", character="Hrolf", target="Ogre", faces="1 1 1 5")
    seen = await all_that_reaches(ana, hit)
    assert "3 points" in seen and "d6 5" not in seen and "AR" not in seen


@pytest.fixture
async def rivals(ana, ben):
    await ana.new("apocalypse", "Ember", brawl=3)
    await ben.new("apocalypse", "Winter")
    await ana.ok("hand add", card="Kneecapper")


async def test_a_secret_attacks_successes_stay_secret(gm, ana, ben, rivals):
    await gm.ok("gm rules", rule="player_faces", value="on")
    attack = await ana("attack", target="Winter", faces="9 9 9 9 9", secret=True)
    await ana.follow_up(attack)
    dodge = await ben.ok("dodge", faces="9 2 2 2")
    seen = await all_that_reaches(ben, dodge)
    assert not [
        words for words in ("of its 5", "4 of 5", "successes +3", "5 dice") if words in seen
    ]
    assert "successes +3" in (await ana("log", action=dodge.number)).text


async def test_a_secret_card_is_never_named(gm, ana, ben, rivals):
    card = await ana("card", name="Kneecapper", target="Winter", secret=True)
    await ana.follow_up(card)
    dodge = await gm.ok("dodge", character="Winter", faces="2 2 2 2")
    seen = await all_that_reaches(ben, dodge, await gm.ok("round"))
    seen += (await ben("sheet show", character="Ember")).text + json.dumps(await ben.sheet())
    assert "Kneecapper" not in seen and "needs" not in seen and "−1 die" in seen


@pytest.mark.parametrize("by_gm", [False, True])
async def test_a_secrets_next_step_is_secret_wherever_it_is_pressed(gm, ana, ben, by_gm):
    await gm.ok("gm rules", rule="player_faces", value="on")
    await ana.new("bluemountain", "Ash")
    await ana("rage", faces="22", secret=True)
    presser = gm if by_gm else ana
    fox = await presser.click(await presser("sheet show", character="Ash"), "Fox")
    assert "Flight" in fox.text and "Flight" not in await all_that_reaches(ben, fox)
    assert "Flight" in (await ana("log", action=fox.number)).text


async def test_the_channel_gets_a_line_of_a_sheet_and_its_owner_the_rest(ana, ben):
    made = await ana.new("apocalypse", "Ember", brawl=3)
    copy = json.dumps(await ana.sheet() | {"name": "Cinder"}).encode()
    told = {
        "Brawl 3": made,
        "3 → 5": await ana.ok("sheet set", field="brawl", value="5"),
        "Swipe": await ana.ok("hand add", card="Swipe"),
        "-# Swipe": await ana.ok("hand remove", card="Swipe"),
        "Dexterity 2": await ana.ok("sheet import", file=("sheet.json", copy)),
    }
    for words, reply in told.items():
        rest = await ana.follow_up(reply)
        assert rest.private and words in rest.text
        rose = {"3 → 5": ["Raised: Brawl +2."], "Swipe": ["Gained: a card."]}.get(words, [])
        assert in_the_open(reply).text.splitlines()[1:] == [*rose, f"-# #{reply.number}"]
    seen = await all_that_reaches(ben, *told.values())
    assert "Ember · New character" in seen and not [words for words in told if words in seen]


async def test_an_npc_is_prepared_behind_the_screen(gm, ana):
    replies = [await gm.new("larp", "The Traitor", npc=True)]
    replies += [await gm.ok("sheet set", character="The Traitor", field="rage", value="1")]
    replies += [await gm.ok("gm undo"), await gm.ok("gm undo")]
    assert "Traitor" not in await all_that_reaches(ana, *replies)


async def test_a_gms_roll_in_another_channel_does_not_reach_the_player(gm, ana):
    await ana.new("larp", "Moth")
    own = await ana.at(SIDE_ROOM).ok("burnrage", use="gift")
    roll = await gm.at(SIDE_ROOM).ok("roll", dice="d17", character="Moth", note="she is followed")
    seen = await all_that_reaches(ana)
    for view in ({}, {"view": "tonight"}, {"action": roll.number}):
        reply = await ana("log", character="Moth", **view)
        seen += reply.text + str(reply.files)
    assert f"#{own.number}" in seen and "followed" not in seen and "d17" not in seen


async def test_a_player_is_refused_a_card_file_before_it_is_read(ana):
    await ana.refused(
        "Only a GM", "gm cards import", file=("cards.csv", b"\0 is not a spreadsheet")
    )


async def test_players_learn_nothing_of_an_npc_that_is_not_in_their_combat(gm, ana):
    await gm.new("heroes", "Traitor", npc=True)
    await gm.new("heroes", "Spy", npc=True)
    await gm.at(SIDE_ROOM).ok("combat start")
    await gm.at(SIDE_ROOM).ok("combat join", character="Spy")
    for name in ("Traitor", "Spy"):
        for command in ("sheet show", "log"):
            await ana.refused("no character called", command, character=name)
    assert not await ana.suggestions("sheet show", "character")
    assert "Spy" not in (await ana("sheet list")).text
    renamed = await gm.ok("gm rename", character="Traitor", name="Turncoat")
    deleted = await gm.confirmed("sheet delete", character="Turncoat")
    heard = in_the_open(renamed).text + in_the_open(deleted).text + (await ana("log")).text
    assert "Traitor" not in heard and "Turncoat" not in heard
