"""A GM is asked before a press costs a player something, and the player is told afterwards."""

from tests.support.server import in_the_open

MISS = "2 2 2 2"


async def fight(gm, ana):
    await ana.new("apocalypse", "Mara")
    board = await gm.ok("combat start")
    await ana.ok("combat join")
    await gm.ok("combat join", character="Fomor", count=2, attack=4, damage="3", health=7)
    return board


async def volley_with_mara_spent(gm, ana):
    board = await fight(gm, ana)
    await gm.new("apocalypse", "Dancer", npc=True)
    await gm.ok("combat join", character="Dancer")
    await gm.ok("attack", character="Mara", target="Fomor 1", faces=MISS)
    panel = await gm.choose(await gm.click(board, "Act"), "Who acts", "Mara", "Fomor 2")
    return await gm.choose(panel, "All attack", "Dancer")


async def test_all_attack_shows_a_price_before_it_takes_it(gm, ana):
    asked = await volley_with_mara_spent(gm, ana)
    assert asked.private and "That costs Mara 1 Rage." in asked.text
    assert (await ana.sheet())["rage"] == 5
    await gm.click(asked, "Pay and attack")
    assert (await ana.sheet())["rage"] == 4


async def test_all_attack_can_leave_out_whoever_would_pay(gm, ana):
    volley = await gm.click(await volley_with_mara_spent(gm, ana), "Attack without them")
    assert "Fomor 2" in volley.text and "Mara" not in volley.text
    assert (await ana.sheet())["rage"] == 5


async def test_end_asks_first_while_a_defence_is_owed(gm, ana):
    board = await fight(gm, ana)
    await gm.ok("attack", character="Fomor 1", target="Mara", faces="8 8 2 2")
    asked = await gm.click(board, "End")
    assert asked.private and "Mara owes a defence. End the combat?" in asked.text
    assert "Round 1" in (await ana("combat status")).text
    assert "The combat ends" in (await gm.click(asked, "End it anyway")).text


async def test_that_question_cannot_end_a_later_combat(gm, ana):
    await fight(gm, ana)
    blow = await gm.ok("attack", character="Fomor 1", target="Mara", faces="8 8 2 2")
    asked = await gm.refused("owes a defence", "combat end")
    await ana.click(blow, "Take it")
    await gm.ok("combat end")
    await gm.ok("combat start")
    assert "combat that is over" in (await gm.click(asked, "End it anyway")).text


async def test_a_player_is_told_when_a_gm_changes_their_orders(gm, ana, ben):
    await ana.new("apocalypse", "Mara")
    assert (await gm("orders", character="Mara")).private
    assert (await ana("orders", defence="dodge")).private
    changed = await gm.ok("orders", character="Mara", defence="take")
    told = in_the_open(changed).text
    assert "Mara · Standing orders: Changed by the GM" in told and "Take it" not in told
    assert "Take it" in (await gm.follow_up(changed)).text
    assert "Take it" in (await ana("log", action=changed.number)).text
    assert "Take it" not in (await ben("log", action=changed.number)).text
    assert ana.id in changed.pinged
