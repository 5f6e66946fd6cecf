import re
from datetime import timedelta

from tests.support.characters import OPTIONS
from tests.support.loopback import SIDE_ROOM


async def test_a_combat_of_all_five_systems_runs_to_its_end(server, gm, ana, ben):
    await gm.ok("gm rules", rule="berserk", value="advanced")
    await gm.ok("gm moon", phase="half")
    await gm.ok("gm rules", rule="initiative", value="once")
    for system in OPTIONS:
        await (ana if system in ("larp", "heroes") else ben).new(system, system.title())
    board = await gm.ok("combat start")
    await ana.click(board, "Join")
    for name in ("Larp", "Bluemountain", "Dragonwarriors"):
        await gm.ok("combat join", character=name)
    await gm.ok("combat join", character="Apocalypse", faces="10")
    await gm.ok("combat join", character="Troll", attack=20, defence=5, armour=2)

    await ana.ok("berserk")
    await gm.ok("rage", character="Bluemountain", faces="55")
    await gm.ok("berserk", character="Dragonwarriors", trade=8, faces="12")
    await gm.ok("frenzy", character="Larp", faces="lose")
    second = await gm.ok("round", faces="1 22")  # the berserk's length, then the re-check
    assert len(second.messages) == 1 and second.pinged == {ben.id}
    lines = second.text[second.text.index("▶") :].splitlines()
    board = [f"{name} {rest}" for name, rest in zip(lines[::2], lines[1::2], strict=False)]
    assert "**Apocalypse**" in board[0] and "initiative 14" in board[0]
    assert "berserk, 2 turns left" in board[1] and "in frenzy" in board[3]
    assert "owes Berserk or Fox" in board[4] and "ATTACK 29 · DEFENCE 6" in board[2]

    await ben.click(second, "Berserk (Bluemountain)")
    suggested = await ben.ok("attack", character="Dragonwarriors")
    server.load(5, 8)
    hit = await ben.click(suggested, "Attack Troll")
    assert "Takes 5 damage" in hit.text
    await gm.ok("combat down", character="Troll")
    turning = await ana.ok("attack")
    assert "closest friend" in turning.text and "Attack Troll" not in turning.labels
    await gm.click(second, "Next round")
    assert "collapsed, 3 turns left" in (await gm.ok("round", faces="3")).text

    ended = await gm.ok("combat end")
    server.load(80, 10)
    await ben.click(ended, "Control roll to end it")
    await gm.click(ended, "No one left")
    await gm.ok("gm time", passed="scene")
    sheets = {system: await gm.sheet(system) for system in OPTIONS}
    assert not (sheets["bluemountain"]["frenzy"] or sheets["larp"]["frenzy"])
    assert (sheets["heroes"]["stage"], sheets["heroes"]["en"]) == ("calm", 0)
    assert not sheets["dragonwarriors"]["berserk"] and sheets["larp"]["rage"] == 5
    await gm.refused("no character called", "sheet show", character="Troll")


async def test_a_duel_between_two_players(server, gm, ana, ben):
    await ana.new("apocalypse", "Ember", stamina=4)
    await ben.new("apocalypse", "Winter", auspice="ragabash", rage=4)
    await ana.ok("hand add", card="Eyes Gouged")
    await ben.ok("hand add", card="Dry Gulch")
    assert "costs 2 Rage" in (await ana.suggestions("card", "name"))["Eyes Gouged"]

    card = await ana.ok("card", name="eyes gouged", target="winter")
    assert card.pinged == {ben.id}
    assert "no other offensive action" in (await ana.suggestions("card", "name"))["Eyes Gouged"]
    assert (await ana.click(card, "Take it")).private
    await ben.click(card, "Take it")
    answer = await ben.click(await ben("card", target="Ember"), "Dry Gulch")
    server.load(6, 6, 6, 2)
    await ana.click(answer, "Dodge")
    assert (await ana.sheet()).items() >= {"rage": 2, "lethal": 4}.items()

    await ben.refused("Only a GM", "round")
    board = await ana.ok("round")  # whoever opened the combat can move it on
    assert re.findall("### (.*)", board.text) == ["Party"]  # an attack makes no one a foe
    await ben.refused("once a combat", "card", name="Dry Gulch", target="Ember")
    server.load(7, 8, 9, 9, 9, 2, 2)
    await ana.ok("attack", target="Winter")  # Eyes Gouged has left Winter with no defence.
    await ana.ok("combat end")
    assert (await ben.sheet()).items() >= {"rage": 1, "lethal": 2, "bashing": 3}.items()


async def test_a_gm_adds_five_like_npcs_with_one_command(gm):
    await gm.new("heroes", "Orc", npc=True)
    await gm.ok("combat start")
    await gm.ok("combat join", character="Orc", count=5)
    await gm.ok("wound", character="Orc 5", amount=3)
    assert [*await gm.suggestions("attack", "target")] == [
        "Orc",
        "Orc 2",
        "Orc 3",
        "Orc 4",
        "Orc 5",
    ]
    assert [(await gm.sheet(name))["st"] for name in ("Orc 4", "Orc 5")] == [10, 9]
    await gm.ok("combat end")
    assert [*await gm.suggestions("attack", "target")] == ["Orc"]


async def test_thirty_combatants_with_rolls_due_fit_one_round_message(gm):
    await gm.new("bluemountain", "Black Spiral Dancer", npc=True)
    await gm.ok("combat start")
    await gm.ok("combat join", character="Black Spiral Dancer", count=30)
    for number in ("", *range(2, 31)):
        await gm.ok("gm state", character=f"Black Spiral Dancer {number}", set="recheck")
    reply = await gm.ok("round", faces="22 " * 30)
    assert (
        len(reply.messages) == 1
        and "**Black Spiral Dancer 30**" in reply.text
        and "Next round" in reply.labels
    )
    assert reply.text.count("**Failure**") == 30
    await gm.refused("at most 60", "combat join", character="Rat", count=31)


async def test_the_boards_buttons(gm, ana):
    await ana.new("larp", "Moth")
    await ana.refused("Only a GM", "combat start")
    board = await gm.ok("combat start")
    await ana.click(board, "Join")
    assert "already in" in (await ana.click(board, "Join")).text
    for label in ("Next round", "End"):
        assert "Only a GM" in (await ana.click(board, label)).text
    await gm.click(board, "End")
    await gm.ok("combat start")
    assert "combat that is over" in (await gm.click(board, "End")).text


async def test_a_wound_outside_a_combat_is_its_first_and_offers_to_join(server, ana):
    await ana.new("bluemountain", "Ash")
    server.load(80)
    await ana.click(await ana.ok("wound", amount=1), "Join")
    assert "Rage roll" not in (await ana.ok("wound", amount=1)).text


async def test_each_channel_has_its_own_combat(gm, ana):
    await ana.new("heroes", "Hrolf")
    for channel in (gm, gm.at(SIDE_ROOM)):
        await channel.ok("combat start")
        await channel.ok("combat join", character="Guard")
    await ana.ok("combat join")
    await ana.at(SIDE_ROOM).refused("another channel", "attack", target="Guard 2")
    await gm.at(SIDE_ROOM).ok("round")
    assert "Round 1" in (await ana.ok("combat status")).text
    await ana.ok("combat leave")
    await ana.at(SIDE_ROOM).ok("combat join")
    await gm.ok("combat end")
    assert "Hrolf" in (await ana.at(SIDE_ROOM).ok("combat status")).text


async def test_a_combat_holds_the_real_moon_through_a_weeks_pause(world, gm):
    await gm.ok("combat start")
    world.now += timedelta(days=7)
    assert "full moon" in (await gm.ok("round")).text
    assert "Half moon" in (await gm.at(SIDE_ROOM).ok("moon")).text


async def test_a_scene_covers_this_channel_and_a_night_the_server(gm, ana, ben):
    await ana.new("larp", "Here")
    await ben.at(SIDE_ROOM).new("larp", "There")
    for player in (ana, ben.at(SIDE_ROOM)):
        await player.ok("willpower", use="derangement")
    await gm.ok("gm time", passed="scene")
    assert [bool((await p.sheet())["effects"]) for p in (ana, ben)] == [False, True]
    await gm.ok("gm time", passed="night")
    assert not (await ben.sheet())["effects"]


async def test_a_limit_gives_the_gm_a_button_for_a_new_night_or_session(gm, ana):
    await ana.new("larp", "Moth")
    await ana.ok("rage", trigger="moon")
    again = await ana.ok("rage", trigger="moon")
    assert "that was #2, 3 Jan" in again.text
    assert (await ana.click(again, "New night")).private
    assert "A new night" in (await gm.click(again, "New night")).text
    assert (await gm.click(again, "New night")).private
    await ana.ok("willpower", use="social")
    await gm.click(
        await gm.refused("once a session", "willpower", use="social", character="Moth"),
        "New session",
    )
    await ana.ok("willpower", use="social")


async def test_outside_a_combat_a_button_runs_a_flight_down(gm, ana):
    await ana.new("bluemountain", "Ash")
    reply = await gm.ok("gm state", character="Ash", set="fox", rounds=2)
    for expected in ("fleeing 1 more round", "Stops running"):
        reply = await ana.click(reply, "Next round")
        assert expected in reply.text
    assert not reply.buttons
