"""A card's effects, from a GM's typing to an undo."""


async def test_a_gm_adds_a_card_whose_effect_is_shown_run_and_undone(gm, ana, ben):
    card = {"name": "Wild Lunge", "ability": "brawl", "rage": 2, "damage": 1}
    await gm.refused("lasts must say", "gm cards add", **card, effect="you cannot defend")
    await gm.refused("flurb", "gm cards add", **card, effect="-1 dice flurb next round")
    columns = {"lasts": "this round", "shifts_to": "glabro", "no_dodge": True}
    await gm.ok("gm cards add", **card, effect="you cannot defend", **columns)
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf")
    await ana.ok("hand add", card="Wild Lunge")
    assert "you cannot defend this round" in (await ana("card")).text
    await ana.ok("card", name="Wild Lunge", target="Rolf")
    await ana.refused("cannot defend", "dodge")
    assert (await ana.sheet())["form"] == "glabro"
    await gm.rules("gm undo")
    assert not (await ana.sheet()).get("effects")


async def test_dodging_a_secret_card_names_neither_it_nor_its_player(gm, ana, ben):
    await gm.ok("gm rules", rule="player_faces", value="on")
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf", dodge=5)
    await ana.ok("hand add", card="Reckless Swing")
    await ana("card", name="Reckless Swing", target="Rolf", secret=True)
    dodge = await ben.ok("dodge", faces="9 9 9 9 9 9 9")
    seen = dodge.text + (await ben("log")).text + (await ben("sheet show", character="Mara")).text
    assert "Dodged" in dodge.text and "Reckless" not in seen
    assert "Mara" not in dodge.text


async def test_a_dodged_cards_drawback_reaches_its_player(gm, ana, ben):
    await gm.ok("gm rules", rule="player_faces", value="on")
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Rolf", dodge=5)
    await ana.ok("hand add", card="Reckless Swing")
    await ana.ok("card", name="Reckless Swing", target="Rolf")
    await ben.ok("dodge", faces="9 9 9 9 9 9 9")
    await gm.ok("round")
    await ana.refused("cannot act", "attack", target="Rolf")
