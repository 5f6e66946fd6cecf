"""Powers at the table: on whom, in secret, and after a ruling."""

import pytest


@pytest.fixture
async def pack(gm, ana, ben):
    await ana.new("apocalypse", "Mara", gnosis=5, rage=5, willpower=6)
    await ben.new("apocalypse", "Rolf", rage=3, willpower=4)
    await gm.new("apocalypse", "Dancer", npc=True, stamina=4, athletics=5)
    await gm.new("apocalypse", "Stray")


async def fight(gm, *names):
    await gm.ok("combat start")
    for name in names:
        await gm.ok("combat join", character=name)


async def test_a_gift_for_another_asks_on_whom(pack, ana, ben):
    await ana.ok("power add", name="Mother's Touch")
    await ben.ok("wound", amount=2)
    await ana.refused("does not work on its user", "use", name="Mother's Touch", target="Mara")
    asked = await ana.refused("On whom", "use", name="Mother's Touch")
    assert asked.labels == ["Rolf", "Stray", "Someone with no sheet"]
    used = await ana.click(asked, "Rolf")
    assert "difficulty 3" in used.text  # That is Rolf's Rage, which anyone may see.


async def test_a_pack_is_those_who_share_its_name(pack, gm, ana, ben):
    await ana.ok("power add", name="Rally", effect="+1 dice all", targets="pack")
    for member in (ana, ben):
        await member.ok("sheet set", field="pack", value="Ash Walkers")
    used = await ana.ok("use", name="Rally")
    reached = [bool((await gm.sheet(name))["effects"]) for name in ("Mara", "Rolf", "Stray")]
    assert reached == [True, True, False]
    await gm.rules("gm undo", action=used.number)
    assert not (await ben.sheet())["effects"]


async def test_several_targets_each_resist(pack, server, gm):
    figures = {"resist": "willpower at 8", "effect": "knocked down", "targets": "several"}
    await gm("power add", name="Clap", character="Dancer", **figures)
    await fight(gm, "Mara", "Rolf", "Dancer")
    server.load(*[2] * 5, 8, *[7] * 4)
    await gm.ok("use", name="Clap", character="Dancer", target="Mara, Rolf")
    down = [bool((await gm.sheet(name))["effects"]) for name in ("Mara", "Rolf")]
    assert down == [False, True]


async def test_several_targets_can_be_chosen_from_a_list(pack, gm, ana):
    await ana.ok("power add", name="Boon", effect="+1 soak", targets="several")
    asked = await ana.refused("On whom", "use", name="Boon")
    await ana.choose(asked, "", "Rolf", "Stray")
    assert all([(await gm.sheet(name))["effects"] for name in ("Rolf", "Stray")])


async def test_a_difficulty_from_an_npcs_traits_stays_hidden(pack, server, gm, ana):
    await ana.ok("power add", name="Falling Touch")
    await fight(gm, "Mara", "Dancer")
    server.load(9, 8, 8, 8, 8, 8)  # Stamina 4 and Athletics 5 make it 9.
    used = await ana.ok("use", name="Falling Touch", target="Dancer")
    assert "1 success" in used.text and "Knocked down" in used.text
    assert "difficulty" not in used.text and "✓" not in used.text


async def test_a_wound_from_another_players_power_waits_to_be_accepted(pack, ana, ben):
    await ana.ok("power add", name="Sear", effect="2 aggravated, lose 1 rage")
    used = await ana.ok("use", name="Sear", target="Rolf")
    assert (await ben.sheet())["aggravated"] == 0
    await ben.click(used, "Accept")
    assert (await ben.sheet()).items() >= {"aggravated": 2, "rage": 2}.items()


async def test_others_see_no_figures_of_a_secret_power(pack, ana, ben):
    await ana.ok("power add", name="Razor Claws")
    await ana("use", name="Razor Claws", secret=True)
    seen = (await ben("sheet show", character="Mara")).text
    assert "A hidden power" in seen and "damage" not in seen
    assert "+2 damage on claws" in (await ana("sheet show")).text
