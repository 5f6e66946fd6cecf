"""5th-edition people who are not Garou, from making them to playing them."""

import json

import pytest

GUARD = """Name: Night Guard
General Difficulty: 3/2
Standard Dice Pools: Physical 4, Social 3, Mental 2
Secondary Attributes: Health 6, Willpower 5
Exceptional Dice Pools: Firearms 12, Awareness 5, Dog Handling 6
"""
SPIRIT = "Name: Ember\nSystem: werewolf5\nPower 7\n"


async def bring_in(who, block, **options):
    reply = await who.paste(block, **options)
    return await who.click(reply, "Confirm") if "Confirm" in reply.labels else reply


async def test_a_published_block_comes_in_whole(gm):
    await bring_in(gm, GUARD)
    shown = (await gm("sheet show")).text
    for words in ("Human", "Physical 4", "Firearms 12", "Dog Handling 6", "3/2"):
        assert words in shown
    for words in ("Rage", "Homid", "Strength", "Renown", "Harano", "lost the wolf"):
        assert words not in shown
    assert "12 dice" in (await gm.ok("pool", size="firearms")).text
    assert "6 dice" in (await gm.ok("pool", size="wits + dog handling")).text
    assert "4 dice, 0 of them Rage" in (await gm("odds", of="pool", size="physical")).text
    await gm.refused("Only a Garou", "odds", of="shift")


@pytest.mark.parametrize("block", [GUARD, SPIRIT], ids=["guard", "spirit"])
async def test_editing_and_exporting_keep_it_whole(ana, ben, block):
    await bring_in(ana, block)
    assert "Nothing was changed" in (await ana.fill(await ana("sheet edit"))).text
    sheet = await ana.sheet()
    await ben.ok("sheet import", file=("m.json", json.dumps(sheet).encode()), name="Twin")
    assert await ben.sheet() == sheet | {"name": "Twin"}


async def test_a_call_rolls_the_standard_pool(gm, ana):
    await bring_in(ana, GUARD)
    assert "Social 3" in (await gm("gm call", pool="charisma + persuasion", faces="7 7 7")).text


async def test_an_npcs_pools_stay_hidden(gm, ana):
    await bring_in(gm, GUARD, npc=True)
    rolled = await gm.ok("pool", character="Night Guard", size="firearms")
    shown = await ana("sheet show", character="Night Guard")
    assert not any(words in rolled.text + shown.text for words in ("Firearms 12", "12 dice", "3/2"))


async def test_a_new_sheet_needs_an_auspice_or_a_kind(ana):
    await ana.refused("auspice", "sheet new werewolf5", name="Dana")
    await ana.ok("sheet new werewolf5", name="Dana", kind="kin")
    await ana.refused("auspice", "sheet set", field="kind", value="garou")


async def test_a_garou_made_mortal_loses_the_form_and_the_rage(server, ana):
    await ana.new("werewolf5", "Kai")
    server.load(9, 9)
    await ana.ok("shift", form="crinos")
    await ana.ok("sheet set", field="kind", value="mortal")
    shown = (await ana("sheet show")).text
    assert "Human" in shown and "Crinos" not in shown and "Rage" not in shown


async def test_act_offers_no_advantage_and_nothing_of_a_garous(gm, ana):
    lists = "Advantages: Resources (3), Safe House\nMerits: Linguist\nFlaws: Hunted\nRites: Vigil"
    await bring_in(ana, f"Name: Dana\nSystem: werewolf5\nKind: kinfolk\n{lists}")
    shown = (await ana("sheet show")).text
    assert all(words in shown for words in ("Advantages", "Resources (3)", "Linguist", "Hunted"))
    await gm.ok("combat start")
    await ana.ok("combat join")
    panel = json.dumps((await ana.click(await ana.ok("combat status"), "Act")).messages)
    assert "Vigil" in panel
    for words in ("Resources", "Linguist", "Hunted", "Shift", "frenzy", "Howl", "Regenerate"):
        assert words not in panel


async def test_a_larp_sheets_traits_are_not_taken_for_standard_pools(ana):
    traits = "Physical 7, Social 5, Mental 3\nRage 3\nGnosis 1\nWillpower 3"
    await bring_in(ana, f"Name: Lark\nAuspice: Galliard\nBreed: Homid\n{traits}")
    assert (await ana.sheet())["system"] == "larp"
