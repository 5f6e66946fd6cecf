"""These tests play 5th edition on the real process."""

KAI = """Name: Kai
Auspice: Ahroun   Tribe: Galestalker
Strength 3, Dexterity 2, Stamina 3, Charisma 2, Manipulation 1, Composure 2
Intelligence 2, Wits 3, Resolve 3
Athletics 2, Brawl 3 (Claws), Awareness 2, Glory 2, Honor 1
Health 6, Willpower 5, Rage 3
Gift: Razor Claws | cost: 1 rage check | effect: +2 damage brawl | lasts: combat
"""


async def test_a_pack_fights_from_first_shift_to_lost_wolf(discord, server):
    gm, ana, ben = server.gm, server.ana, server.ben
    await gm.ok("gm rules", rule="player_faces", value="on")
    await ana.paste(KAI)
    await ben.new("werewolf5", "Rook", rage=2)
    sheet = await ana.sheet()
    assert (sheet["system"], sheet["health"], sheet["own_traits"]) == ("werewolf5", None, {})
    board = await gm.ok("combat start")
    for player in (ana, ben):
        await player.click(board, "Join")
    await gm.ok("combat join", character="Fomor", count=2, attack=4, damage=2, health=7)

    assert "Takes Crinos" in (await ana.ok("shift", form="crinos", faces="8 2")).text
    await ben.ok("shift", form="hispo", faces="7")
    await ana.ok("use", name="Razor Claws", faces="9")
    claw = await ana.ok("attack", target="Fomor 1", faces="6 6 6 3 3 3 3 3 7 8  6 6 6 1")
    assert "Ahead by 2" in claw.text
    kill = await ana.click(claw, "Keep")
    assert kill.edited and "Takes 7 damage" in kill.text  # That is margin 2, claws 3 and Gift 2.

    blow = await gm.ok("attack", character="Fomor 2", target="Rook", faces="6 6 6 6  6 3 3 3 3 4")
    behind = await ben.click(blow, "Dodge")
    question = await ben.click(behind, "Choose dice")
    assert question.private
    reroll = await ben.choose(question, "Choose up to 3", "3", "4, a Rage die")
    assert "3 4 rerolled" in reroll.text and (await ben.sheet())["willpower_superficial"] == 1
    assert (await ben.choose(question, "Choose up to 3", "3")).private

    assert "kill pays" in (await gm.ok("round")).text
    third = await gm.ok("round")
    assert third.pinged >= {ana.id} and "owes Crinos upkeep" in third.text
    await ana.click(third, "Frenzy (Kai)")
    assert (await ana.sheet())["rage"] == 5
    await ana.refused("while an enemy stands", "control")
    await ana.ok("attack", target="Fomor 2", faces="6 6 6 6 6 6 6 6 1 2  1 1 1 1")
    calm = await ana.ok("control", faces="6 6 1 1 1")
    assert "the wolf is lost" in calm.text
    assert (await ana.sheet()).items() >= {"rage": 0, "form": "homid", "frenzy": False}.items()

    await gm.ok("gm override", outcome="failure")
    assert (await ana.sheet()).items() >= {"rage": 5, "form": "crinos", "frenzy": True}.items()
    await gm.ok("gm undo")
    await ana.refused("lost the wolf", "shift", form="glabro")


async def test_rage_dice_need_no_sheet(server):
    for member in (server.gm, server.gm.but(guild=0)):
        roll = await member("pool", size="5", rage=2, difficulty=2, faces="8 9 6 2 2")
        assert "Failure: a Brutal outcome" in roll.text and "7 successes" in roll.text
        assert "Brutal outcome: 4.0%" in (await member("odds", size="5", rage=2)).text
    ruled = await server.gm.ok("gm override", faces="8 9 6 2 7")
    assert "Win: 4 successes" in ruled.text
    assert "Failure: 4 successes" in (await server.gm.ok("gm override", difficulty=5)).text


async def test_a_group_roll_uses_each_one_s_rage(server):
    await server.ana.new("werewolf5", "Kai", rage=1)
    await server.ben.new("werewolf5", "Rook", rage=2)
    call = await server.gm.ok("gm call", pool="wits", difficulty=1, faces="1 2 1 2")
    assert call.text.count("Brutal outcome") == 1 and "To harm: +4 (Rook)" in call.labels
