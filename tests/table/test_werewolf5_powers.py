"""What the players see of a 5th-edition power that is aimed at NPCs."""


async def test_a_hidden_difficulty_shows_only_whether_it_worked(server, gm, ana):
    await ana.new("werewolf5", "Kai")
    await gm.ok("npc add", name="Thug", attack=2, health=5)
    await ana.ok(
        "power add", name="Soothe", pool="4", difficulty="target's rage else 3", effect="+1 dice"
    )
    server.load(6, 6, 3, 3, 7, 7)
    failed = await ana.ok("use", name="Soothe", target="Thug")
    worked = await ana.click(failed, "Reroll failures")
    assert "Soothe fails" in failed.text and "Soothe works" in worked.text
    for word in ("success", "margin", "difficulty", "✓"):
        assert word not in failed.text + worked.text


async def test_a_reroll_reaches_a_whole_group(server, gm, ana):
    await ana.new("werewolf5", "Kai")
    for name in ("Thug", "Goon"):
        await gm.ok("npc add", name=name, attack=1, health=5)
    await ana.ok("power add", name="Thunderclap")
    server.load(9, 3, 3, 6, 6, 7, 7)
    failed = await ana.ok("use", name="Thunderclap", target="Thug, Goon")
    worked = await ana.click(failed, "Reroll 2 failures")
    assert worked.text.lower().count("knocked down") >= 2 and "For the GM" in worked.text
