"""Stat blocks as books, forums and printed sheets lay them out."""

import pytest

from bot.table.transfer.stat_blocks import read_stat_block

GAROU = "Name: X\nBreed: Homid\nAuspice: Ahroun\n"


def read(block, system="apocalypse"):
    made = read_stat_block(block, None, system, npc=False)
    sheet, reading = dict(made.sheet), made.readings[0]
    remarks = [*reading.remarks, sheet["notes"], *made.sheet.remarks_on(reading.values)]
    remarks += (f"{each.name}: level {each.level}; {each.note}" for each in sheet["powers"])
    sheet |= {key: [each.name for each in sheet.get(key, ())] for key in ("powers", "gear")}
    return sheet | {"name": made.name}, " ".join(remarks)


@pytest.mark.parametrize(
    "lines, expected, remark",
    [
        (
            "Gifts: Razor Claws, Inspiration. Rage 6, Gnosis 4",
            {"powers": ["Razor Claws", "Inspiration"], "rage": 6, "gnosis": 4},
            "",
        ),
        ("Gifts: Razor Claws     Rage: 6", {"powers": ["Razor Claws"], "rage": 6}, ""),
        ("Tribe: Fianna; Gifts: Ire, Awe; Rage 6", {"powers": ["Ire", "Awe"], "rage": 6}, ""),
        ("Rites: Cleansing     Gnosis: 4", {"powers": ["Cleansing"], "gnosis": 4}, ""),
        ("Gifts: Ire,\nAwe", {"powers": ["Ire", "Awe"]}, ""),
        (
            "Fetishes:\nFang Dagger\nLevel 3, Gnosis 6",
            {"powers": ["Fang Dagger"], "gnosis": 1},
            "level 3; Gnosis 6",
        ),
        ("Gifts:\n- Touch: Dex + Medicine, diff 6", {"powers": ["Touch"]}, "diff 6"),
        (
            "●●● Strength ●●●● Dexterity\n4 Brawl 2 Melee 1 Athletics",
            {"strength": 3, "dexterity": 4, "brawl": 4, "melee": 2, "athletics": 1},
            "",
        ),
        ("Strength: OOOoo\nDexterity: XXXX", {"strength": 3, "dexterity": 4}, ""),
        ("Charisma: 00000", {"charisma": 2}, "00000"),
        ("Willpower\n●●●●●●○○○○", {"willpower": 6}, ""),
        ("Permanent Willpower: 6", {"willpower_max": 6}, ""),
        ("Intimidate 3", {"intimidation": 3}, ""),
        ("Totem: Bear\nRank: Cliath", {"totem": 0, "rank": 1, "powers": ["Bear"]}, ""),
        ("Manipulation 3\nCrinos\nManipulation -3", {"manipulation": 3}, "-3"),
        ("Crafts (Wood) 2, Crafts (Metal) 4", {"crafts": 2, "own_traits": {"Metal Crafts": 4}}, ""),
        (
            "Occult 1\nLore (Wyrm) 2\nLore (Fae) 3",
            {"own_traits": {"Wyrm Lore": 2, "Fae Lore": 3}},
            "",
        ),
        ("Gear: silver knife, Desert Eagle", {}, "nor armour: Desert Eagle."),
    ],
)
def test_a_garou(lines, expected, remark):
    sheet, remarks = read(GAROU + lines)
    assert sheet.items() >= expected.items() and remark in remarks


def test_forum_markup():
    sheet, _ = read("[b]Name:[/b] Forum\n[B]Auspice:[/B] Ahroun\n[b]Breed:[/b] Lupus")
    assert (sheet["name"], sheet["breed"]) == ("Forum", "lupus")


def test_a_spirit_s_essence_and_an_animal_s_armour():
    spirit, remarks = read("Name: S\nKind: spirit\nWillpower 6, Rage 8, Essence 10/25")
    assert spirit["health_levels"] == 25 and "unhurt" in remarks
    bear = read_stat_block(
        "Name: B\nKind: animal\nArmor: 1 (4 soak dice total)", None, None, npc=True
    )
    assert bear.sheet.armour.soak == 1


def test_the_other_games_books():
    block = (
        "Name: U\nRank 3, Intelligence 9\nATTACK 16, Battleaxe (d8, 6)\nDEFENCE 8, AF 3\nHP 9/15"
    )
    sheet, _ = read(f"{block}\nEquipment: shield, rope", "dragonwarriors")
    assert sheet.items() >= {"weapon": "battleaxe", "shield": True, "attack": 16}.items()
    sheet, _ = read("Name: H\nST 12, DX 11, IQ 9, EN 3\nBroadsword 2d6", "heroes")
    assert sheet["damage"] == "2d6"
    sheet, remarks = read(f"{GAROU}Gnosis 2\nSocial: Charming x2, Intimidating", "larp")
    assert sheet["gnosis"] == 2 and "Charming" in remarks


async def test_an_edit_that_cannot_be_read_changes_nothing(ana):
    await ana.new("apocalypse", "Mara", brawl=4)
    await ana.ok("power add", name="A, B | C")
    form = await ana("sheet edit")
    text = "\n".join(box["value"] for box in form.boxes if box.get("value"))
    refused = await ana.fill(form, text.replace("Brawl 4", "Brawl four"))
    assert refused.private and "Brawl four" in refused.text and (await ana.sheet())["brawl"] == 4
    await ana.fill(form, text.replace("Brawl 4", "Brawl 5"))
    sheet = await ana.sheet()
    assert (sheet["brawl"], sheet["powers"][0]["name"]) == (5, "A, B | C")


async def test_gear_takes_after_the_listed_weapon_that_it_is_named_for(ana):
    await ana.new("apocalypse", "Mara")
    await ana.ok("gear add", name="Hunting rifle", damage=9)
    await ana.ok("gear add", name="Silver sword")
    await ana.refused("an ability", "gear add", name="Glock", damage=4)
    gear = [(g["ability"], g["damage"], g["silver"]) for g in (await ana.sheet())["gear"]]
    assert gear == [("firearms", 9, False), ("melee", 2, True)]


async def test_a_resisted_roll_cannot_probe_an_unmet_npc(gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.new("apocalypse", "Boss", npc=True)
    await ana.refused("no character called", "pool", size="str", against="Boss", secret=True)


async def test_roll_takes_a_difficulty_but_spends_no_willpower(ana):
    await ana.new("apocalypse", "Mara")
    assert "difficulty 8" in (await ana.ok("roll", dice="dex+brawl diff 8")).text
    await ana.refused("To spend a point", "roll", dice="dex+brawl wp")


def test_a_rating_given_twice_is_pointed_out():
    sheet, remarks = read(GAROU + "Str 3\nStrength 4")
    assert sheet["strength"] == 3 and "twice" in remarks and "Strength 4" in remarks


def test_a_fifth_edition_gift_has_a_cost_and_dice_pools_end_its_list():
    block = (
        "Name: A\nAuspice: Full Moon\nGifts\nIre (One Rage check, 1 Willpower)\n"
        "Awe\nCost: 2 Rage Checks\nStandard Dice Pools: Physical 5, Social 4, Mental 3"
    )
    sheet = read_stat_block(block, None, None, npc=True).sheet
    assert (sheet.system, sheet.auspice, sheet.physical_pool) == ("werewolf5", "ahroun", 5)
    assert [(each.name, each.cost) for each in sheet.powers] == [
        ("Ire", "1 rage check + 1 willpower"),
        ("Awe", "2 rage check"),
    ]


def test_quoted_text_from_the_edit_form_reads_the_same_in_a_new_sheet():
    sheet, _ = read(GAROU + 'Other traits: "Lore (Wyrm)" 2, "AK-47" 3\nGift: "Wind, Rain (2)"')
    assert sheet["own_traits"] == {"Lore (Wyrm)": 2, "AK-47": 3}
    assert sheet["powers"] == ["Wind, Rain (2)"]


def test_a_first_word_is_not_made_the_short_name():
    sheet, _ = read("Name: Guard Captain, of the gate\nKind: human\nStrength 3")
    assert (sheet["name"], sheet["short_name"]) == ("Guard Captain", "")


def test_a_sentence_never_outranks_a_rating_or_speaks_for_another_form():
    prose = "She has Strength 4 and Wits 3. In Crinos she has Dexterity 5 and Stamina 5."
    sheet, remarks = read(f"{GAROU}{prose}\nStrength 1")
    assert (sheet["strength"], sheet["wits"], sheet["dexterity"]) == (1, 3, 2)
    assert "from sentences: Wits 3." in remarks and prose in remarks


@pytest.mark.parametrize(
    "lines, expected",
    [
        (
            "Gifts:\nHomid: Ire\nAhroun: Awe, Fog\nRites:\nNone yet",
            {"powers": ["Ire", "Awe", "Fog"]},
        ),
        ("Homid Gifts: Ire\nGet of Fenris Gifts: Awe", {"powers": ["Ire", "Awe"]}),
        ("Rites\nMoot Rite\nPackmates\nBob", {"powers": ["Moot Rite"]}),
        ("Honor (Perm/Temp): 1/3", {"honor": 1, "temporary_honor": 3}),
        ("Willpower: Permanent 5, Temporary 3", {"willpower_max": 5, "willpower": 3}),
        ("Gnosis: ●●●○○ 2/3", {"gnosis_max": 3, "gnosis": 2}),
        ("Stamina 3/5/6/6/5", {"stamina": 3}),
        ("XP Log\nBrawl 2 to 3 (4 xp)\n\nBrawl 3", {"brawl": 3, "own_traits": {}}),
    ],
)
def test_other_ways_to_write_it(lines, expected):
    sheet, _ = read(GAROU + lines)
    assert {name: sheet[name] for name in expected} == expected
