"""What the players see of a 5th-edition power that is aimed at NPCs."""


async def test_a_hidden_difficulty_shows_only_whether_it_worked(server, gm, ana):
    await ana.new("werewolf5", "Kai")
    await gm.ok("sheet new werewolf5", name="Thug", kind="human", npc=True)
    await gm.ok("combat start")
    await gm.ok("combat join", character="Thug")
    await ana.ok(
        "power add", name="Soothe", pool="4", difficulty="target's rage else 3", effect="+1 dice"
    )
    server.load(6, 6, 3, 3, 7, 7)
    failed = await ana.ok("use", name="Soothe", target="Thug")
    worked = await ana.click(failed, "Reroll failures")
    assert "Soothe fails" in failed.text and "Soothe works" in worked.text
    for word in ("success", "margin", "difficulty", "✓"):
        assert word not in failed.text + worked.text
