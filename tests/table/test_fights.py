"""A fight is one message an attack, stops only for a real choice, and needs no typing."""

import pytest

from tests.support import loopback
from tests.support.characters import OPTIONS
from tests.support.server import Actor

GAROU = {"strength": 3, "dexterity": 3, "stamina": 3, "brawl": 3, "dodge": 3, "rage": 5}
HIT, MISS = [8, 8, 2, 2, 2, 2], [2] * 6  # Dexterity 3 + Brawl 3


async def fight(gm, ana, **foe):
    """Mara, and a Fomor whose figures are the GM's secret. She is first."""
    await ana.new("apocalypse", "Mara", **GAROU)
    board = await gm("combat start")
    await ana.ok("combat join")
    await gm.ok("combat join", character="Fomor", **{"attack": 4, "damage": 3} | foe)
    for name, initiative in (("Mara", 20), ("Fomor", 10)):
        await gm.ok("combat set", character=name, initiative=initiative)
    return board


def posted(server):
    return server.discord.in_channel(server.id + loopback.TABLE)


@pytest.mark.parametrize("together", [False, True], ids=["all typed", "with turns and a volley"])
async def test_a_round_of_sixteen_attacks(server, gm, now, together):
    pack = {
        name: Actor(server.discord, loopback.Member(710 + n, name.lower(), guild=server.id))
        for n, name in enumerate(["Mara", "Jax", "Winter", "Oak"])
    }
    await gm("gm rules", rule="initiative", value="once")
    await gm("combat start")
    for place, (name, player) in enumerate(pack.items()):
        await player.new("apocalypse", name, **GAROU | {"dexterity": 4, "wits": 4})
        await player("orders", defence="dodge", frenzy="berserk")
        await player.ok("combat join")
        await gm.ok("combat set", character=name, initiative=30 - place)
    await gm.ok(
        "combat join", character="Fomor", count=7, attack=6, damage=3, health=20, initiative=5
    )
    await now(await gm("combat status"))
    before, done = len(posted(server)), []

    async def does(member, doing):
        done.append(member)
        return await doing

    board = await does(gm, gm.ok("round"))
    foes = iter([f"Fomor {n}" for n in (1, 2, 3, 4, 5, 6, 7, 1, 2)])
    for player, attacks in zip(pack.values(), (3, 2, 2, 2), strict=True):
        for bought in range(attacks):
            options = {"target": next(foes), "extra": bool(bought)}
            attack = await does(player, player.ok("attack", **options))
            assert "owes" not in attack.text and gm.id not in attack.pinged
        if together:
            await does(player, player.click(attack, "End turn"))
    if together:
        await does(gm, gm.click(await does(gm, gm.click(board, "Act")), "All 7 attack"))
    else:
        for n, name in enumerate([*pack, *pack][:7], 1):
            await does(gm, gm.ok("attack", character=f"Fomor {n}", target=name))

    final = (await now(board)).text
    assert "Everyone has acted" in final and "owes" not in final
    rage = [(await player.sheet())["rage"] for player in pack.values()]
    assert rage == [3, 4, 4, 4]
    figures = len(posted(server)) - before, len(done), done.count(gm)
    print("messages, commands and presses, the GM's:", figures)
    assert figures[0] <= 20 and figures[1] <= 30 and figures[2] <= 8


async def test_entered_faces_run_through_hit_defence_damage_and_soak(gm, ana):
    await fight(gm, ana)
    await ana("orders", defence="dodge")
    # 3 successes less 1 dodged; 3 dice and 1 for the extra success; 4 levels less 1 soaked.
    faces = "8 8 8 2  7 2 2 2 2 2  9 9 9 9  8 2 2"
    blow = await gm.ok("attack", character="Fomor", target="Mara", faces=faces)
    assert "3 lethal" in blow.text.split("## ")[1].splitlines()[0]
    assert "Dodge" not in blow.labels


async def test_a_hit_on_an_npc_waits_for_no_one(server, gm, ana):
    await fight(gm, ana)
    server.load(*HIT, 9, 9, 9, 9)
    blow = await ana.ok("attack", target="Fomor")
    assert (len(blow.messages), blow.pinged) == (1, set())
    assert "Damage" in blow.text and "owes" not in blow.text


async def test_a_table_can_press_each_step(server, gm, ana):
    await fight(gm, ana)
    await gm("gm rules", rule="steps", value="press")
    server.load(*HIT)
    blow = await ana.ok("attack", target="Fomor")
    server.load(9, 9, 9, 9)
    damage = await ana.click(blow, "Roll damage")
    assert damage.edited and "**Fomor** owes" in damage.text
    assert (await ana.follow_up(damage)).pinged == {gm.id}  # an edit calls no one


async def test_a_press_edits_the_message_that_it_is_on(server, gm, ana, now):
    await fight(gm, ana)
    server.load(8, 8, 2, 2)
    blow = await gm.ok("attack", character="Fomor", target="Mara")
    assert blow.pinged == {ana.id} and "Dodge (your action)" in blow.labels
    before = len(posted(server))
    server.load(*[9] * 6)
    dodged = await ana.click(blow, "Dodge")
    assert dodged.edited and "Dodge" not in dodged.labels and "Waiting" not in dodged.text
    assert (await now(blow)).text == dodged.text and len(posted(server)) == before


async def test_an_order_spends_nothing_that_was_not_agreed(server, gm, ana):
    await fight(gm, ana)
    await gm.refused("only their player", "orders", character="Mara", frenzy="halt")
    await ana("orders", frenzy="fox")
    before = await ana.sheet()
    fled = await gm.ok("rage", character="Mara", faces="9 9 9 9 2")
    assert "Fox" in fled.text and "owes" not in fled.text
    assert (await ana.sheet())["willpower"] == before["willpower"]


async def test_an_order_to_halt_spends_its_one_point(gm, ana):
    await fight(gm, ana)
    await ana("orders", frenzy="halt")
    before = (await ana.sheet())["willpower"]
    await gm.ok("rage", character="Mara", faces="9 9 9 9 2")
    assert (await ana.sheet())["willpower"] == before - 1


async def test_each_roll_of_an_exchange_can_be_overridden(server, gm, ana, now):
    await fight(gm, ana)
    await ana("orders", defence="take")
    blow = await gm.ok("attack", character="Fomor", target="Mara", faces="8 2 2 2 9 9 9 2 2 2")
    assert "3 lethal" in blow.text
    ruled = await gm("gm override", action=blow.number, roll="soak", faces="9 9 2")
    assert "1 lethal" in ruled.text and "**Overridden**" in (await now(blow)).text


async def test_several_npcs_go_in_with_one_message(server, gm, ana, ben):
    board = await fight(gm, ana)
    await ben.new("apocalypse", "Jax", **GAROU)
    await ben("combat join")
    await gm("combat join", character="Dog", count=2, attack=4, damage=3)
    panel = await gm.choose(await gm.click(board, "Act"), "Who acts", "Dog 1", "Dog 2")
    server.load(*[8] * 8)
    volley = await gm.choose(panel, "at whom", "Each at its own")
    assert len(volley.messages) == 1 and volley.pinged == {ana.id, ben.id}
    assert {"Defend (Mara)", "Defend (Jax)"} <= {*volley.labels}


async def test_the_panel_is_private_and_says_what_things_cost(gm, ana, ben):
    board = await fight(gm, ana)
    panel = await ana.click(board, "Act")
    offered = [option["label"] for option in panel.selects["Something else"]["options"]]
    assert panel.private and "Shift to Crinos (1 Rage)" in offered
    assert not any(label.startswith(("Shift to Homid", "Halt")) for label in offered)
    assert "Join" in (await ben.click(board, "Act")).text
    stolen = await ben.choose(panel, "at whom", "Fomor")
    assert stolen.private and "Mara" in stolen.text and "Damage" not in stolen.text


async def test_a_gm_s_panel_has_the_numbers_that_the_board_hides(gm, ana, now):
    board = await fight(gm, ana, health=13)
    assert "13" in (await gm.click(board, "Act")).text
    assert "13" not in (await now(board)).text + (await ana.click(board, "Act")).text


async def test_a_character_chosen_for_a_thread_stays_there(gm, ana):
    await ana.new("apocalypse", "Aunt")
    await fight(gm, ana)
    await ana.at(loopback.THREAD)("sheet use", character="Aunt", here=True)
    assert "Aunt" in (await ana.at(loopback.THREAD).ok("rage")).text
    assert "Mara" in (await ana.ok("rage")).text


async def answer_everything(reply, gm, ana):
    """Press the first button of whatever is owed, as whoever may."""
    for _ in range(12):
        if "owes" not in reply.text:
            return
        pressed = await ana.click(reply, reply.labels[0])
        reply = await gm.click(reply, reply.labels[0]) if pressed.private else pressed
    raise AssertionError(reply.text)


@pytest.mark.parametrize("system", OPTIONS)
async def test_a_fight_from_join_to_end_by_presses_alone(gm, ana, now, system):
    await ana.new(system, "Hero")
    await gm.new(system, "Villain", npc=True)
    board = await gm("combat start")
    await ana.click(board, "Join")
    await gm.click(await gm.click(board, "Join"), "Villain")
    for round in (1, 2):
        assert f"Round {round}" in (await now(board)).text
        for member in (ana, gm):
            panel = await member.click(board, "Act")
            if any("at whom" in name for name in panel.selects):
                move = await member.choose(panel, "at whom", "")
            else:
                move = await member.choose(panel, "Something else", "")
            assert move.number and not move.private
            await answer_everything(move, gm, ana)
        board = await gm.click(await now(board), "Next round")
        board = await gm.click(board, board.labels[0]) if board.private else board
    ended = await gm.click(await now(board), "End")
    ended = await gm.click(ended, ended.labels[0]) if ended.private else ended
    assert not ended.private and "Act" not in (await now(board)).labels
    await ana.refused("no combat", "combat status")


async def test_an_old_panel_asks_before_it_spends(server, gm, ana):
    panel = await ana.click(await fight(gm, ana), "Act")
    server.load(*MISS)
    await ana.ok("attack", target="Fomor")
    asked = await ana.choose(panel, "at whom", "Fomor")
    assert asked.labels == ["Pay 1 Rage"] and (await ana.sheet())["rage"] == 5
    await ana.click(asked, "Pay 1 Rage")
    assert (await ana.sheet())["rage"] == 4


async def test_a_blow_that_outlasts_its_extra_keeps_its_dice_hidden(gm, ana):
    await fight(gm, ana)
    blow = await gm.ok("attack", character="Fomor", target="Mara", faces="8 8 2 2")
    await gm.click(await gm("combat end"), "End it anyway")
    taken = await ana.click(blow, "Take it")
    assert "Damage" in taken.text and "weapon 3" not in taken.text


async def test_npcs_find_targets_that_they_can_attack(gm, ana, ben):
    await ana.new("bluemountain", "Blu", hp=20)
    await ben.new("larp", "Lia")
    await gm.new("larp", "Lark", npc=True)
    board = await gm.ok("combat start")
    for member in (ana, ben):
        await member.ok("combat join")
    await gm.ok("combat join", character="Lark")
    await gm.ok("combat join", character="Thug", attack=3, damage=4)
    volley = await gm.click(await gm.click(board, "Act"), "All 2 attack")
    assert "against Lia" in volley.text and "at Blu" in volley.text
    assert "Apply 4" in (await ana.click(volley, "Defend")).labels


async def test_a_player_whose_character_falls_is_told(gm, ana):
    await fight(gm, ana, damage=7)
    await ana("orders", defence="take")
    faces = "8 2 2 2 " + "9 " * 7 + "2 2 2"
    await ana.ok("turn")
    assert (await gm.ok("attack", character="Fomor", target="Mara", faces=faces)).pinged == {ana.id}


async def test_an_order_that_a_system_lacks_is_refused(ana):
    await ana.new("heroes", "Hal")
    await ana.refused("It has dodge", "orders", frenzy="halt")


async def test_a_button_says_what_it_has_come_to_cost(gm, ana):
    await ana.new("apocalypse", "Mara", **GAROU)
    await ana.ok("hand add", card="Body Blow")
    await gm.ok("combat start")
    await gm.ok("combat join", character="Fomor", attack=2)
    await ana.ok("card", name="Body Blow", target="Fomor")
    blow = await gm.ok("attack", character="Fomor", target="Mara", faces="8 8")
    assert {"Dodge (1 Rage)", "Take it", "Next round"} <= {*blow.labels}


async def test_an_attack_is_overridden_to_a_miss(server, gm, ana):
    await fight(gm, ana)
    server.load(*HIT, 9, 9, 9, 9)
    await ana.ok("attack", target="Fomor")
    assert "## Misses" in (await gm.ok("gm override", outcome="miss")).text
