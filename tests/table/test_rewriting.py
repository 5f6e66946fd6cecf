"""After a ruling, the table is as it would have been, with the same choices on the same dice."""

import re
from types import SimpleNamespace

import pytest

from bot.rules.dice.dice import Sum
from bot.rules.dice.outcomes import either
from bot.rules.dice.roller import Check
from bot.table.history.kept_dice import KeptDice
from bot.table.rewriting import rewrite
from tests.support.server import in_the_open

POOL = "strength + dexterity"  # It has 4 dice, or 3 after three levels of damage.


@pytest.fixture
async def pack(ana, ben):
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf")


async def logged(reader, reply):
    return (await reader("log", action=reply.number)).text


@pytest.mark.parametrize("between", ["gm award", "gm call", "round"])
async def test_what_the_party_shares_ties_no_one_together(gm, ana, ben, pack, between):
    await gm.ok("combat start")
    await ben.ok("combat join")
    roll = await ana.ok("pool", size=POOL)
    await gm.ok(between, **{"gm award": {"xp": 3}, "gm call": {"pool": "wits"}}.get(between, {}))
    await ben.ok("shift", form="glabro")
    await ben.ok("wound", amount=1)
    sheets = await ana.sheet(), await ben.sheet()
    undone = await gm.ok("gm undo", action=roll.number)
    assert re.findall(r"- #(\d+)", undone.text) == [str(roll.number)]
    assert (await ana.sheet(), await ben.sheet()) == sheets


async def test_a_healing_goes_with_the_wound_that_it_healed(gm, ana, pack):
    first = await ana.ok("wound", amount=2)
    heal = await ana.ok("heal", amount=2)
    await ana.ok("wound", amount=3)
    asked = await gm.refused(f"#{heal.number} goes", "gm undo", action=first.number)
    assert asked.labels == ["Confirm", "Take back all since"]
    await gm.click(asked, "Confirm")
    assert (await ana.sheet())["lethal"] == 3


async def test_take_back_all_since_is_a_real_rewind(gm, ana, ben, pack):
    before = await ana.sheet()
    first = await ana.ok("wound", amount=2)
    await ana.ok("heal", amount=2)
    await ana.ok("wound", amount=3)
    await ben.ok("wound", amount=1)
    await gm.click(await gm("gm undo", action=first.number), "Take back all since")
    assert await ana.sheet() == before and (await ben.sheet())["lethal"] == 1


async def test_a_rewind_asks_again_before_it_takes_play_that_came_after_the_preview(gm, ana, pack):
    first = await ana.ok("wound", amount=2)
    await ana.ok("heal", amount=2)
    asked = await gm("gm undo", action=first.number)
    late = await ana.ok("wound", amount=1)
    again = await gm.click(asked, "Take back all since")
    assert again.private and f"#{late.number}" in again.text and (await ana.sheet())["lethal"] == 1


async def test_undoing_a_spend_never_leaves_more_than_the_most(gm, ana, pack):
    spend = await ana.ok("sheet set", field="rage", value="4")
    await ana.ok("sheet set", field="rage", value="5")
    await gm.rules("gm undo", action=spend.number)
    assert (await ana.sheet())["rage"] == 5


async def test_a_reversed_wound_no_longer_counts_towards_a_stun(gm, ana, pack):
    await gm.ok("combat start")
    await ana.ok("combat join")
    first = await ana.ok("wound", amount=2)
    await ana.ok("wound", amount=1)
    assert "stunned" in (await ana("sheet show")).text
    await gm.confirmed("gm undo", action=first.number)
    assert "stunned" not in (await ana("sheet show")).text and (await ana.sheet())["lethal"] == 1


async def test_the_end_of_a_fight_can_be_undone_and_redone_across_the_next(gm, ana, ben, pack):
    await gm.ok("combat start")
    await ana.ok("combat join")
    end = await gm.ok("combat end")
    await gm.ok("combat start")
    await ana.ok("attack", target="Rolf")
    await gm.ok("round")

    async def table():
        board = (await gm.ok("combat status")).text
        return await ana.sheet(), await ben.sheet(), board

    before = await table()
    undone = await gm.rules("gm undo", action=end.number)
    await gm.rules("gm undo", action=undone.number)
    assert await table() == before


@pytest.mark.parametrize(
    "system, command, faces",
    [("apocalypse", "rage", "2 2 2 2 2"), ("larp", "frenzy", "win")],
)
async def test_a_frenzy_from_before_a_night_is_over_and_asks_nothing(
    gm, ana, system, command, faces
):
    await ana.new(system, "Ash")
    roll = await gm.ok(command, character="Ash", faces=faces)
    await gm.ok("gm time", passed="night")
    ruling = await gm.rules("gm override", action=roll.number, outcome="frenzy")
    assert not (await ana.sheet())["frenzy"] and "Has calmed down" in ruling.text
    assert "Choose" not in ruling.text and not ruling.labels and "owes" not in ruling.text


async def test_confirm_keeps_the_old_faces_and_the_new_die_of_the_preview(server, gm, ana, pack):
    wound = await ana.ok("wound", amount=3)
    server.load(8, 2, 3)
    pool = await ana.ok("pool", size=POOL)
    server.load(9)
    asked = await gm("gm undo", action=wound.number)
    assert "Mara: Health 4/7 → 7/7" in asked.text
    assert "rolls 1 more die: 1 success → 2 successes" in asked.text
    server.load(1)
    await gm.click(asked, "Confirm")
    assert re.search(r"8\W+2\W+3\W+9", await logged(ana, pool))


async def test_the_preview_is_shown_again_if_play_has_moved_on(gm, ana, pack):
    wound = await ana.ok("wound", amount=3)
    await ana.ok("pool", size=POOL)
    asked = await gm("gm undo", action=wound.number)
    late = await ana.ok("pool", size=POOL)
    again = await gm.click(asked, "Confirm")
    assert again.private and "Play has moved on" in again.text and f"#{late.number}" in again.text
    assert (await ana.sheet())["lethal"] == 3
    await gm.click(again, "Confirm")
    assert (await ana.sheet())["lethal"] == 0


async def test_an_action_that_would_now_cost_more_goes(gm, ana, pack):
    await ana.ok("power add", name="Howl", cost="2 rage")
    cheaper = await ana.ok("power add", name="Howl", cost="1 rage")
    use = await ana.ok("use", name="Howl")
    asked = await gm.refused(f"#{use.number} goes", "gm undo", action=cheaper.number)
    assert "It would now cost 2 Rage, and 1 was paid" in asked.text
    await gm.click(asked, "Confirm")
    assert (await ana.sheet())["rage"] == 5


async def test_a_choice_that_is_now_owed_is_left_to_its_owner(gm, ana, ben):
    await ana.new("bluemountain", "Ash")
    roll = await gm.ok("rage", character="Ash", faces="80")
    await ana.ok("sheet set", field="notes", value="Calm")
    ruling = await gm.rules("gm override", action=roll.number, outcome="failure")
    assert ruling.pinged == {ana.id} and (await ben.click(ruling, "Berserk")).private
    await ana.click(ruling, "Berserk")
    sheet = await ana.sheet()
    assert sheet["frenzy"]["kind"] == "berserk" and sheet["notes"] == "Calm"


async def test_a_player_is_told_once_however_many_actions_changed(gm, ana, ben, pack):
    wound = await ana.ok("wound", amount=3)
    pools = [await ana.ok("pool", size=POOL) for _ in range(3)]
    await ben.ok("pool", size=POOL)
    done = await gm.confirmed("gm undo", action=wound.number)
    told = await gm.follow_up(done)
    assert told.pinged == {ana.id} and done.text.count(f"<@{ana.id}>") == 1
    assert all(f"#{each.number}" in done.text for each in pools)


async def test_a_secret_that_changes_stays_secret(gm, ana, ben, pack):
    wound = await ana.ok("wound", amount=3)
    await ana("pool", size=POOL, secret=True, note="hush")
    done = await gm.confirmed("gm undo", action=wound.number)
    seen = in_the_open(done).text + (await ben("log")).text
    assert "hush" not in seen and "success" not in seen.lower() and "dice" not in seen
    assert "4 dice" in (await ana("log")).text


@pytest.mark.parametrize("answer, attack_stands", [("All of", False), ("Only", True)])
async def test_undoing_a_press_asks_which_part(gm, ana, ben, pack, answer, attack_stands):
    attack = await gm.ok("attack", character="Mara", target="Rolf", faces="9 9 9 9")
    await ben.click(attack, "Take it")
    await gm.click(await gm.refused("Undo which", "gm undo", action=attack.number + 1), answer)
    assert (await ben.sheet())["bashing"] == 0
    assert ("owes a defence" in (await gm("combat status")).text) == attack_stands


async def test_an_extra_that_would_have_fallen_no_longer_attacks(gm, ana, pack):
    await gm.ok("combat start")
    await gm.ok("combat join", character="Thug", attack=4, damage="2", health=3)
    await gm.ok("wound", character="Thug", amount=2)
    heal = await gm.ok("heal", character="Thug", amount=2)
    await gm.ok("wound", character="Thug", amount=1)
    attack = await gm.ok("attack", character="Thug", target="Mara", faces="9 9 9 9")
    asked = await gm.refused(f"#{attack.number} goes", "gm undo", action=heal.number)
    assert "Thug falls" in asked.text


async def test_a_rewrite_past_the_limit_is_refused(gm, ana, pack, monkeypatch):
    monkeypatch.setattr(rewrite, "MAX_AT_ONCE", 2)
    wound = await ana.ok("wound", amount=1)
    for _ in range(3):
        await ana.ok("pool", size=POOL)
    await gm.refused("later actions rest on that", "gm undo", action=wound.number)
    assert (await ana.sheet())["lethal"] == 1


async def test_a_rewind_that_spreads_to_someone_else_asks_first(gm, ana, ben, pack):
    wound = await ana.ok("wound", amount=3)
    await ana.ok("pool", size=POOL)
    await gm.ok("gm award", xp=3, everyone=True)
    bens = await ben.ok("wound", amount=1)
    asked = await gm.click(await gm("gm undo", action=wound.number), "Take back all since")
    assert asked.private and f"#{bens.number} Rolf" in asked.text
    await gm.click(asked, "Confirm")
    assert (await ben.sheet()).items() >= {"lethal": 0, "xp": 0}.items()


async def test_the_channel_is_not_told_that_a_changed_action_was_a_secret(gm, ana, pack):
    wound = await ana.ok("wound", amount=3)
    await ana("heal", amount=1, secret=True)
    done = await gm.confirmed("gm undo", action=wound.number)
    told = await gm.follow_up(done)
    assert told.pinged == {ana.id} and "secret" not in done.text + told.text


async def test_the_preview_of_a_redo_says_what_comes_back(gm, ana, pack):
    wound = await ana.ok("wound", amount=3)
    await ana.ok("pool", size=POOL)
    heal = await ana.ok("heal", amount=1)
    undone = await gm.confirmed("gm undo", action=wound.number)
    asked = await gm.refused("a ruling on", "gm undo", action=undone.number)
    assert all(f"#{each.number} comes back" in asked.text for each in (wound, heal))


async def test_an_override_previews_its_new_result_and_keeps_the_note(gm, ana, pack, now):
    await ana.new("bluemountain", "Ash")
    roll = await gm.ok("rage", character="Ash", faces="22", note="The Fox is out")
    await ana.click(roll, "Berserk")
    asked = await gm.refused("Failure → Success", "gm override", outcome="success")
    await gm.click(asked, "Confirm")
    assert "The Fox is out" in (await now(roll)).text


async def test_an_override_still_names_an_extra_that_has_left(gm, ana, pack):
    await gm.ok("combat start")
    await gm.ok("combat join", character="Fomor", attack=4, health=9)
    attack = await gm.ok("attack", character="Mara", target="Fomor", faces="9 9 9 9")
    await gm.ok("combat end")
    ruling = await gm.rules("gm override", action=attack.number, outcome="Failure", roll="punch")
    assert "at Fomor" in ruling.text and "at Fomor" in await logged(ana, ruling)


async def test_reversing_an_undo_puts_a_character_back_in_shared_actions(gm, ana, ben):
    await ben.new("apocalypse", "Rolf")
    made = await ana.new("apocalypse", "Mara")
    await gm.ok("gm award", xp=3, everyone=True)
    undone = await gm.rules("gm undo", action=made.number)
    await gm.rules("gm undo", action=undone.number)
    assert (await ana.sheet())["xp"] == 3


async def test_copies_follow_a_rewrite_of_an_original_who_was_already_fighting(gm):
    await gm.new("apocalypse", "Dancer", npc=True)
    raised = await gm.ok("sheet set", character="Dancer", field="strength", value="5")
    await gm.ok("combat start")
    await gm.ok("combat join", character="Dancer")
    await gm.ok("combat join", character="Dancer", count=2)
    assert (await gm.sheet("Dancer 3"))["strength"] == 5
    await gm.rules("gm undo", action=raised.number)
    assert (await gm.sheet("Dancer 3")).get("strength", 2) == 2


def test_a_roll_that_changes_its_kind_of_die_and_back_gets_its_first_faces():
    def roll(kept, die, chance):
        made = kept.roller(chance, (), "").roll(Check("1:attack", die, bool, either("Hit", "Miss")))
        record = SimpleNamespace(key="1:attack", faces=made.faces)
        return made.value, kept.with_faces_of([SimpleNamespace(roll=record)], ())

    first, kept = roll(KeptDice(), Sum(3, 6), lambda sides: 2)
    other, kept = roll(kept, Sum(1, 20), lambda sides: 17)
    back, kept = roll(kept, Sum(3, 6), lambda sides: 5)
    assert (first, other, back, roll(kept, Sum(1, 20), lambda sides: 1)[0]) == (6, 17, 6, 17)
