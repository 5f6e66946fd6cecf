"""Every message on show agrees with the table."""

import os

import pytest

from bot.table.rewriting.undo import Undo
from tests.support.histories import History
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
    await gm.ok("gm award", xp=3)
    award, call = (await ana("log")).text.splitlines()[:2]
    assert "Mara: 2 successes, Rolf: 1 success" in call
    assert award.count("3 XP") == 2


async def test_the_gms_view_of_a_long_volley_keeps_its_attack_dice(server, gm, ana):
    await ana.new("apocalypse", "Mara", stamina=5)
    board = await gm.ok("combat start")
    await ana.ok("combat join")
    await gm.ok("combat join", character="Rat", count=5, attack=1, damage="1")
    server.load(*[7] * 5)
    volley = await gm.click(await gm.click(board, "Act"), "All 5 attack")
    for _ in range(5):
        volley = await ana.click(volley, next(each for each in volley.labels if "Take it" in each))
    assert (await gm.click(volley, "GM's view")).text.count("Attack · at Mara") == 5
