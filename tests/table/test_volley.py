"""A volley fits a phone, each player answers it in private, and it skips those who cannot act."""

import pytest

from tests.support.characters import OPTIONS
from tests.table.test_fights import GAROU, posted
from tests.table.test_selects import labels

HIT = (8, 2)  # Two dice give one success.
WOUND = (9, 9, 2, 2, 2)  # Two dice of damage give two levels, and Stamina 3 soaks none.


async def line_up(server, riflemen=6, jax=True):
    await server.ana.new("apocalypse", "Mara", **GAROU)
    board = await server.gm.ok("combat start")
    await server.ana.ok("combat join")
    if jax:
        await server.ben.new("apocalypse", "Jax", **GAROU)
        await server.ben.ok("combat join")
    figures = {"attack": 2, "damage": "2 lethal", "health": 9}
    await server.gm.ok("combat join", character="Guard", count=riflemen, **figures)
    return board


async def fire(server, riflemen=6, jax=True):
    board = await line_up(server, riflemen, jax)
    server.load(*HIT * riflemen)
    return await server.gm.click(await server.gm.click(board, "Act"), f"All {riflemen} attack")


def blows(reply):
    return [line for line in reply.text.splitlines() if line.startswith("Guard ")]


@pytest.mark.parametrize("plain", ["off", "on"])
async def test_six_riflemen_fit_a_phone(server, gm, ana, ben, now, plain):
    await gm("gm rules", rule="plain_text", value=plain)
    volley = await fire(server)
    assert {*volley.labels} - {"Act", "Next round"} == {"Defend (Mara)", "Defend (Jax)", "Details"}
    assert [line.endswith("waits for a defence") for line in blows(volley)] == [True] * 6
    before = len(posted(server))
    walk = await ana.click(volley, "Defend (Mara)")
    assert walk.private and "2 more after this" in walk.text and len(walk.labels) <= 8
    server.load(*WOUND)
    walk = await ana.click(walk, "Take it")
    assert walk.edited and walk.private and "1 more after this" in walk.text
    server.load(9, 2, 2, 2, 2, 2, 2)  # One level gets through, and then none.
    walk = await ana.click(walk, "Take the rest")
    assert "nothing more to answer" in walk.text and len(blows(walk)) == 3
    after = await now(volley)
    assert after.text.startswith("**Mara**: Takes 3 lethal damage")
    assert all(("at Jax" in line) == ("waits" in line) for line in blows(after))
    assert len(after.text.splitlines()) <= 12 and "difficulty" not in after.text
    assert len(posted(server)) == before and "Defend" in after.labels
    assert "weapon 2" in (await gm.click(after, "Details")).text
    assert "weapon 2" not in (await ben.click(after, "Details")).text


async def test_only_their_player_or_a_gm_defends(server, gm, ben, now):
    volley = await fire(server, 2)
    assert "not yours" in (await ben.click(volley, "Defend (Mara)")).text
    walk = await gm.click(volley, "Defend (Mara)")
    assert "not yours" in (await ben.click(walk, "Take it")).text
    server.load(*WOUND)
    assert "Defend (Jax)" in (await gm.click(walk, "Take it")).labels
    assert "**Mara**: Takes 2" in (await now(volley)).text


async def test_a_double_press_an_undo_and_an_override_leave_it_true(server, gm, ana, now):
    volley = await fire(server, 3, jax=False)
    walk = await ana.click(volley, "Defend")
    server.load(*WOUND)
    await ana.click(walk, "Take it")
    assert "answered already" in (await ana.click(walk, "Take it")).text
    assert ["waits" in line for line in blows(await now(volley))] == [False, True, True]
    await gm.rules("gm override", action=volley.number + 1, roll="soak", faces="9 2 2")
    assert (await now(volley)).text.startswith("**Mara**: Takes 1 lethal")
    which = await gm("gm undo", action=volley.number + 1)
    undone = await gm.click(which, next(x for x in which.labels if f"#{volley.number + 1}" in x))
    if "Confirm" in undone.labels:
        await gm.click(undone, "Confirm")
    assert "No one is hurt yet" in (await now(volley)).text
    assert "2 more after this" in (await now(walk)).text
    await gm.rules("gm undo", action=volley.number)
    assert "Taken back" in (await now(volley)).text and not (await now(walk)).labels


async def test_blows_outlast_a_new_round_and_a_typed_answer_counts(server, gm, ana, now):
    volley = await fire(server, 2, jax=False)
    walk = await ana.click(volley, "Defend")
    asked = await gm("round")
    if asked.private:
        await gm.click(asked, asked.labels[0])
    server.load(*WOUND)
    await ana.click(walk, "Take it")
    server.load(*[9] * 6)
    await ana.ok("dodge")
    first, second = blows(await now(volley))
    assert "Takes 2 lethal" in first and "Dodged" in second


async def test_whoever_falls_comes_first(server, ana, now):
    volley = await fire(server, 4, jax=False)
    server.load(*WOUND * 4)
    await ana.click(await ana.click(volley, "Defend"), "Take the rest")
    assert (await now(volley)).text.startswith("**Mara falls**")


@pytest.mark.parametrize("system", OPTIONS)
async def test_any_system_s_volley_is_answered_under_defend(server, gm, ana, now, system):
    await ana.new(system, "Hero")
    board = await gm.ok("combat start")
    await ana.ok("combat join")
    for n in range(3):
        await gm.new(system, f"Guard {n}", npc=True)
        await gm.ok("combat join", character=f"Guard {n}")
    volley = await gm.click(await gm.click(board, "Act"), "All 3 attack")
    assert len(blows(volley)) == 3 and len(volley.labels) <= 8
    for _ in range(20):
        if "waits" not in (volley := await now(volley)).text:
            break
        walk = await gm.click(volley, "Defend")
        await gm.click(walk, walk.labels[0])
        server.dice.faces.clear()
    assert "waits" not in volley.text and len(blows(volley)) == 3


async def test_many_defenders_share_one_button(server, gm):
    board = await gm.ok("combat start")
    for n in range(9):
        await gm.new("apocalypse", f"Cub {n}")
        await gm.ok("combat join", character=f"Cub {n}")
    await gm.ok("combat join", character="Guard", count=9, attack=2, damage="2")
    server.load(*HIT * 9)
    volley = await gm.click(await gm.click(board, "Act"), "All 9 attack")
    assert [each for each in volley.labels if "Defend" in each] == ["Defend"]
    assert "Take it" in (await gm.click(volley, "Defend")).labels
    assert "No character of yours" in (await server.ben.click(volley, "Defend")).text


async def test_a_group_keeps_its_weapon_and_skips_the_fallen(server, gm, now):
    board = await line_up(server, 2, jax=False)
    await gm.new("apocalypse", "Dancer", npc=True, **GAROU)
    await gm.ok("combat join", character="Dancer")
    await gm.ok("combat down", character="Guard 2")
    panel = await gm.click(board, "Act")
    assert "All 2 attack" in panel.labels
    panel = await gm.choose(panel, "Who acts", "Guard 1", "Guard 2", "Dancer")
    assert labels(panel, "With what")[0] == "Each one's usual"
    panel = await gm.choose(panel, "With what", "Kick")
    server.load(*[2] * 8)
    volley = await gm.choose(panel, "2 of 3 attack, Kick", "Mara")
    for _ in range(2):
        assert "Dancer · Kick" in volley.text and "Guard 1 · Attack" in volley.text
        assert "Skipped: Guard 2 (down)." in volley.text
        await gm.rules("gm override", action=volley.number, roll="1", faces="8 8")
        volley = await now(volley)


async def test_a_round_that_asks_much_keeps_to_eight_buttons(gm, now):
    await gm.ok("combat start")
    for n in range(5):
        await gm.new("werewolf5", f"Cub {n}")
        await gm.ok("combat join", character=f"Cub {n}")
        await gm.ok("shift", character=f"Cub {n}", form="crinos", faces="9 9")
    board = await now(await gm.ok("round"))
    assert len(board.labels) <= 8 and "under **Act**" in board.text
    panel = await gm.click(board, "Act")
    assert len(panel.labels) <= 8 and max(map(len, board.labels + panel.labels)) <= 56


async def test_all_attack_says_who_lost_their_turn(server, gm):
    board = await line_up(server, 2, jax=False)
    await gm.new("apocalypse", "Dancer", npc=True, **GAROU)
    await gm.ok("combat join", character="Dancer")
    await gm.ok("gm state", character="Dancer", set="stunned")
    volley = await gm.click(await gm.click(board, "Act"), "All 2 attack")
    assert "Skipped: Dancer (" in volley.text and len(blows(volley)) == 2


async def test_a_defence_that_has_come_to_cost_rage_is_shown_again_first(server, ana):
    walk = await ana.click(await fire(server, riflemen=2, jax=False), "Defend")
    await ana.ok("attack", target="Guard 1")
    rage = (await ana.sheet())["rage"]
    again = await ana.click(walk, "Dodge (your action)")
    assert "Dodge (1 Rage)" in again.labels and (await ana.sheet())["rage"] == rage
