"""Every message on show agrees with the table."""

import os

import pytest

from bot.table.rewriting.undo import Undo
from tests.support.histories import History
from tests.support.loopback import SIDE_ROOM
from tests.support.shown import Shown


@pytest.mark.parametrize("seed", range(500, 500 + int(os.environ.get("RAGEBOT_SEEDS", 3))))
async def test_no_message_or_board_is_left_out_of_date_by_random_play(database, seed):
    history = History(database, seed)
    shown = Shown(history)
    await history.begin()
    for _ in range(120):
        request, chance = history.any_play(), history.random.random()
        if chance < 0.05:
            request = await history.any_override()
        elif chance < 0.1:
            request = Undo(action=history.random.choice(history.log[-12:]).entry.number)
        if entry := await history.do(request):
            await shown.follow(entry)
            await shown.check()
    assert len(shown.messages) > 30


async def test_a_message_counts_only_its_own_changes(gm, ana, ben):
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf")
    attack = await gm.ok("attack", character="Mara", target="Rolf", faces="9 9 9 9")
    await gm.ok("sheet set", character="Rolf", field="rage", value="3")
    extended = await ben.click(attack, "Take it")
    assert "Rage" not in extended.text


async def test_a_night_says_what_it_ended_and_takes_down_its_buttons(gm, ana, ben, now):
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf")
    await ana.ok("power add", name="Iron Arm", effect="+2 strength", lasts="night")
    await ana.ok("use", name="Iron Arm")
    attack = await gm.ok("attack", character="Mara", target="Rolf", faces="9 9 9 9")
    assert "owes a defence" in attack.text
    assert "No longer: Iron Arm" in (await gm.ok("gm time", passed="night")).text
    assert "owes" not in (await now(attack)).text and "Dodge" not in (await now(attack)).labels


async def test_a_night_does_not_give_away_an_npc_that_is_out_of_sight(gm):
    await gm.new("apocalypse", "Dancer", npc=True)
    await gm("wound", character="Dancer", amount=2, kind="bashing", secret=True)
    assert "Dancer" not in (await gm.ok("gm time", passed="night")).text


async def test_the_log_gives_the_results_of_a_call_and_an_award(gm, ana, ben):
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf")
    await gm.ok("gm call", pool="wits", faces="9 9 9 2")
    await gm.ok("gm award", xp=3, everyone=True)
    award, call = (await ana("log")).text.splitlines()[:2]
    assert "Mara: 2 successes, Rolf: 1 success" in call
    assert award.count("3 XP") == 2


async def test_the_gms_view_of_a_long_volley_keeps_its_attack_dice(server, gm, ana, now):
    await ana.new("apocalypse", "Mara", stamina=5)
    board = await gm.ok("combat start")
    await ana.ok("combat join")
    await gm.ok("combat join", character="Rat", count=5, attack=1, damage="1")
    server.load(*[7] * 5)
    volley = await gm.click(await gm.click(board, "Act"), "All 5 attack")
    await ana.click(await ana.click(volley, "Defend"), "Take the rest")
    assert (await gm.click(await now(volley), "Details")).text.count("Attack · at Mara") == 5


async def test_a_night_reaches_the_buttons_of_another_channel(gm, ana, ben, now):
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf")
    attack = await gm.at(SIDE_ROOM).ok("attack", character="Mara", target="Rolf", faces="9 9 9 9")
    await gm.ok("gm time", passed="night")
    assert "owes" in attack.text and "owes" not in (await now(attack)).text


async def test_a_session_says_what_it_healed(gm, ana):
    await ana.new("werewolf5", "Lia")
    await ana.ok("sheet set", field="willpower_superficial", value="1")
    assert "Willpower" in (await gm.ok("gm time", passed="session")).text


def headline(reply):
    return next(line for line in reply.text.splitlines() if line.startswith("## "))


async def test_the_headline_follows_a_won_retest(gm, ana, now):
    await ana.new("larp", "Moth")
    lost = await gm.ok("frenzy", character="Moth", faces="lose")
    retest = await ana.click(lost, next(each for each in lost.labels if "Retest" in each))
    await gm.rules("gm override", action=lost.number + 1, faces="win")
    assert headline(lost) == "## Frenzy"
    assert headline(await now(retest)) == "## Holds on after a retest"


async def test_the_headline_of_a_dodged_blow_says_so(server, gm, ana, ben):
    await ana.new("heroes", "Hild")
    await ben.new("heroes", "Hrolf")
    hit = await gm.ok("attack", character="Hild", target="Hrolf", damage="1d6", faces="2 2 2 6")
    server.load(1, 2, 2)
    assert headline(hit) == "## Hit" and "Dodge" in headline(await ben.click(hit, "Dodge"))


async def test_the_gm_is_called_after_the_last_defence_of_a_volley(server, gm, ana, ben):
    board = await gm.ok("combat start")
    for player, name in ((ana, "Mara"), (ben, "Rolf")):
        await player.new("apocalypse", name)
        await player.ok("combat join")
    await gm.ok("combat join", character="Rat", count=2, attack=1, damage="1")
    for name in ("Mara", "Rolf"):
        await gm.ok("attack", character=name, target="Rat 1", faces="2 2 2 2")
    server.load(7, 7)
    volley = await gm.click(await gm.click(board, "Act"), "All 2 attack")
    called = []
    for owner, name in ((ana, "Mara"), (ben, "Rolf")):
        walk = await owner.click(volley, f"Defend ({name})")
        called.append(await owner.click(walk, "Take it"))
    assert (await gm.follow_up(called[-1])).pinged == {gm.id} and not called[0].pinged


async def test_ending_a_turn_that_is_still_to_come_asks_first(gm, ana, ben):
    await ana.new("heroes", "Hild", dx=13)
    await ben.new("heroes", "Hrolf", dx=9)
    await gm.ok("combat start")
    for player in (ana, ben):
        await player.ok("combat join")
    asked = await ben.refused("It is Hild's turn", "turn")
    assert not (await ben.click(asked, "Give it up")).private


@pytest.mark.parametrize("command", ["power add", "gear add"])
async def test_a_note_on_a_power_or_gear_is_kept(ana, command):
    await ana.new("apocalypse", "Mara")
    await ana.ok(command, name="Old Tooth", note="From my mother")
    assert "From my mother" in str(await ana.sheet())


async def test_undoing_a_blow_takes_its_buttons_off_the_end_of_the_combat(gm, ana, ben, now):
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf")
    await gm.ok("combat start")
    for player in (ana, ben):
        await player.ok("combat join")
    attack = await gm.ok("attack", character="Mara", target="Rolf", faces="9 9 9 9")
    asked = await gm("combat end")
    ended = await gm.click(asked, asked.labels[0])
    assert "Take it" in " ".join(ended.labels)
    await gm.rules("gm undo", action=attack.number)
    assert "Take it" not in " ".join((await now(ended)).labels)
