"""A message about several characters keeps each one's news, and says whose each button is."""


async def test_a_rite_leaves_the_rest_of_an_award_as_it_was(gm, ana, ben):
    await ana.new("apocalypse", "Kira")
    await ben.new("apocalypse", "Tomas")
    await gm.ok("sheet set", character="Kira", field="honor", value="1")
    await gm.ok("sheet set", character="Tomas", field="honor", value="0")
    await gm.ok("gm call", pool="wits")
    award = await gm.ok("gm award", glory=10, honor=-2, everyone=True)
    assert "To 2 characters" in award.text and "No temporary Honor to lose" in award.text
    rite = next(label for label in award.labels if "Rite" in label and "Tomas" in label)
    for player in (ana, ben):
        assert "Only a GM can" in (await player.click(award, rite)).text
    after = (await gm.click(award, rite)).text
    assert "That breaks 1 point of permanent Honor" in after
    assert after.count("Has 10 temporary Glory") == 1  # Kira's rite is still to come.


async def test_every_button_under_a_night_has_a_name(gm, ana, ben):
    await ana.new("werewolf5", "Wren")
    await ben.new("dragonwarriors", "Ulfa")
    await gm.ok("shift", form="crinos", faces="9 9", character="Wren")
    await gm.ok("gm state", character="Ulfa", set="berserk")
    night = await gm.ok("gm time", passed="night")
    assert "Keep Crinos (Wren" in " ".join(night.labels)
    assert all("Wren" in each or "Ulfa" in each for each in night.labels if each != "Details")


async def test_act_says_when_a_gift_takes_the_action(gm, ana):
    await ana.new("apocalypse", "Kira")
    await ana.ok("power add", name="Slow", cost="1 rage", takes_turn=True)
    await ana.ok("power add", name="Quick", cost="1 rage")
    board = await gm.ok("combat start")
    await ana.ok("combat join")
    for label in ("Quick (1 Rage)", "Slow (1 Rage, your action)"):
        used = await ana.choose(await ana.click(board, "Act"), "Something else", label)
        assert "Gift used" in used.text


async def test_the_order_names_all_of_seven_fighters(gm):
    await gm.ok("combat start")
    await gm.ok("combat join", character="Guard", count=7)
    order = next(line for line in (await gm("combat status")).text.split("\n") if "To act" in line)
    assert order.count("Guard") == 7
