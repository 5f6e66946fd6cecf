"""The LARP's replies say which throw stands, and what a new sheet lacks."""


async def test_a_retest_marks_the_throw_that_it_replaces(gm, ana, ben):
    await ana.new("larp", "Lark", physical=6)
    await ben.new("larp", "Ash", physical=6)
    await ana.click(await ana("sheet set", field="Brawl", value="2"), "Add Brawl")
    text = (
        await gm.ok("challenge", character="Lark", target="Ash", ability="Brawl", faces="tie win")
    ).text
    assert "Wins after a retest" in text and "before the retest: **Both lose" in text


async def test_a_defenders_retest_says_whose_each_throw_was(gm, ana, ben, now):
    await ana.new("larp", "Lark", physical=6)
    await ben.new("larp", "Ash", physical=6)
    await ana.click(await ana("sheet set", field="Brawl", value="2"), "Add Brawl")
    challenge = await gm.ok("challenge", character="Ash", target="Lark", faces="win")
    await ana.click(challenge, "Retest (Brawl")
    text = (await now(challenge)).text
    assert "Ash · Physical challenge, before the retest: **Wins" in text


async def test_a_sheet_with_no_traits_says_how_to_add_them(gm, ana, ben):
    made = await ana.ok("sheet new larp", name="Ash", auspice="ahroun", breed="homid")
    made = await ana.follow_up(made)
    assert "no Physical, Social or Mental Traits yet" in made.text
    await ben.new("larp", "Lark", physical=6)
    assert (
        "no Physical Traits"
        in (await gm.ok("challenge", character="Ash", target="Lark", faces="tie")).text
    )
    await ana.ok("sheet set", field="Physical", value="5")
    assert (
        "5 Traits against"
        in (await gm.ok("challenge", character="Ash", target="Lark", faces="tie")).text
    )
