"""The reader takes sheets as people lay them out, and keeps what it has no field for."""

import pytest

from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.reader.block import read_block


def read(text, system="apocalypse"):
    game = RULEBOOK.playable[system]
    reading = read_block(text, game.sheet, game.dialect)
    assert not reading.fault
    values = reading.values
    return values | {
        "name": reading.name,
        "left": reading.current,
        "kept": reading.passed_over,
        "powers": [(each.name, each.level) for each in values.get("powers", ())],
        "kinds": [each.kind for each in values.get("powers", ())],
        "costs": [(each.cost, each.note) for each in values.get("powers", ())],
        "gear": [(each.name, each.damage, each.kind) for each in values.get("gear", ())],
        "guessed": bool(reading.remarks),
    }


BODY = {"strength": 3, "dexterity": 4, "kept": []}
WHO = {"name": "Mara", "auspice": "ahroun", "breed": "homid", "tribe": "Get of Fenris"}
GIFTS = {"powers": [("Ember Call", 1), ("Fog Step", 2)], "kept": []}
TABLETOP = [
    ("Session 3\nMara\nStr 3", {"name": "Mara", "kept": ["Session 3"]}),
    ("Subject #9\nStr 3", {"name": "Subject #9"}),
    ("Mara\nMara is a Fianna Theurge.\nStr 3", {"tribe": "Fianna", "auspice": "theurge"}),
    ("Mara\nMara's brother is Kinfolk.\nStr 3", {"kind": None}),
    ("Mara\nMara is not Kinfolk.\nStr 3", {"kind": None}),
    ("Mara\nRolf is Kinfolk.\nStr 3", {"kind": None}),
    ("Rage ●●●●○ ☑☑☐☐☐", {"rage": 4, "left": {"rage": 2}, "guessed": True}),
    ("Rage ☒☒☒☐☐", {"rage": 3}),
    ("Health ☒☒☐☐☐☐☐", {"health_levels": 7}),
    ("Gifts\n☑ Ember Call", {"powers": [("Ember Call", 0)]}),
    ("Appearance ●●●●○\nLore 2", {"appearance": 4, "kept": []}),
    ("Gifts\nRank 1 - Ember Call\nRank 2 - Fog Step", GIFTS | {"rank": None}),
    ("Gifts\nEmber Call\nRank 2 - Fostern", {"powers": [("Ember Call", 0)], "rank": 2}),
    ("Mara\nHomid Ahroun of the Get of Fenris", WHO | {"guessed": True, "kept": []}),
    ("mara\nhomid ahroun\ntribe fianna\nstr 3 dex 4", BODY | {"name": "mara", "tribe": "fianna"}),
    ("Name: Mara | Breed: Homid | Auspice: Ahroun (Full Moon) | Tribe: Get of Fenris", WHO),
    ("Name,Breed,Auspice,Tribe,Str,Dex\nMara,Homid,Ahroun,Get of Fenris,3,4", WHO | BODY),
    ("Name\tMara\tBreed\tHomid\nAuspice\tAhroun\tTribe\tGet of Fenris", WHO),
    ("{{Infobox\n| name = Mara\n| breed = [[Homid]]\n}}", {"name": "Mara", "breed": "homid"}),
    ('Name: Mara "Breaks-the-Chain" Eriksdottir', {"short_name": None}),
    ("| Str | Dex |\n|---|---|\n| 3 | 4 |", BODY),
    ("| Trait | Rating |\n|:--|--:|\n| **Strength** | 3 |\n| Dexterity | ●●●●○ |", BODY),
    ("Str Dex\n3 4", BODY),
    ("Strength.......3    Dexterity......4", BODY),
    ("'''Strength:''' 3\n[b]Dexterity[/b] - 4", BODY),
    ("Physical (7): Strength 3, Dexterity 4", {"strength": 3, "dexterity": 4}),
    ("Attributes: Strength 3 (5/7/6/4), Dexterity 4", {"strength": 3, "dexterity": 4}),
    ("Strength 3\nCrinos: Strength 7", {"strength": 3, "kept": ["Crinos: Strength 7"]}),
    ("Crinos\nStrength 7\n\nAttributes\nStrength 3", {"strength": 3}),
    ("Brawl 3\nBrawl 4", {"brawl": 3, "guessed": True, "kept": ["Brawl 4"]}),
    ("Rank: Fostern", {"rank": 2, "kept": []}),
    ("Rank: 2 (Fostern)", {"rank": 2, "kept": []}),
    ("Rage: 5/3", {"rage": 5, "left": {"rage": 3}, "guessed": True}),
    ("Rage 3/5\nGnosis: 5 (2 current)", {"rage": 5, "left": {"rage": 3, "gnosis": 2}}),
    ("Health Levels: OK, -1, -1, -2, -2, -5", {"health_levels": 7}),
    ("Renown: 2 Glory, 1 Honor\nTemp Glory: 6", {"glory": 2, "honor": 1, "temporary_glory": 6}),
    ("Renown: Glory 2 (temp 6), Honor 1", {"glory": 2, "temporary_glory": 6, "kept": []}),
    ("Glory: 2 permanent, 6 temporary", {"glory": 2, "temporary_glory": 6}),
    ("Gifts: (1) Ember Call; (2) Fog Step", GIFTS),
    ("Gifts: Ember Call (1) / Fog Step (Level 2)", GIFTS),
    ("Gifts: Ember Call 1, Fog Step 2", GIFTS),
    ("Level 1 Gifts: Ember Call\nLevel Two Gifts:\n- Fog Step", GIFTS),
    ("Gifts\nLevel 1: Ember Call\nLevel 2\nFog Step", GIFTS),
    ("| Gift | Level |\n|-|-|\n| Ember Call | 1 |\n| Fog Step | 2 |", GIFTS),
    ("Tribe Gift: Fog Step", {"powers": [("Fog Step", 0)]}),
    ("Gifts:\nBreed: Ire\nTribe: Awe", {"powers": [("Ire", 0), ("Awe", 0)]}),
    (
        "Gifts:\nIre - spend 1 Rage, claws do more",
        {"costs": [("1 rage", "spend 1 Rage, claws do more")]},
    ),
    (
        "Gifts:\nIre\nSystem: Roll Wits.\nCost: 1 Rage",
        {"costs": [("1 rage", "System: Roll Wits.")]},
    ),
    ("Gifts:\nIre\nMerits\nLucky (3)", {"kinds": ["gift", "merit"]}),
    ("Gifts:\nIre\nHistory\nBorn 1990", {"kinds": ["gift"], "kept": ["History", "Born 1990"]}),
    ("Merits & Flaws: Lucky (3 pt Merit), Lame (-2)", {"kinds": ["merit", "flaw"]}),
    ("Totem: Stag\nBackgrounds: Totem 3", {"kinds": ["totem"], "totem": 3}),
    ("Weapons: Maul (Str+2 agg, diff 7)", {"gear": [("Maul", 2, "aggravated")]}),
    ("Brawl 2\nKlaive (Str+2 agg)", {"gear": [("Klaive", 2, "aggravated")]}),
    ("Rage 5, Gnosis 4, Willpower 3, Essence 12", {"kind": "spirit", "guessed": True}),
    (
        "Rage 5\nShe had 3 kin, and strength 5 men lack.",
        {"kept": ["She had 3 kin, and strength 5 men lack."]},
    ),
    ("## Rites\nCleansing\n## Friends\nBob", {"kinds": ["rite"], "kept": ["Friends", "Bob"]}),
    (
        "Form\tStr\nCrinos\t7",
        {"form": None, "strength": None, "kept": ["Forms: Form Str; Crinos 7"]},
    ),
    (
        "Abilities: Primal-\nUrge 1, Lore: Wyrm 2",
        {"primal_urge": 1, "own_traits": {"Wyrm Lore": 2}},
    ),
    ("Name\nMara\nTribe:\nFianna", {"name": "Mara", "tribe": "Fianna", "kept": []}),
    ("Rage: 5, current 2\nHonor: 1 / Temp: 4", {"left": {"rage": 2}, "temporary_honor": 4}),
    ("Gifts: Ember Call (1) - burns; Fog Step (2) - hides", GIFTS),
    ("Gifts:\nEmber Call\nRank: 1\nFog Step\nRank: 2", GIFTS | {"rank": None}),
    ("Talents:\n\nBrawl 2\nHaggling 3", {"own_traits": {"Haggling": 3}}),
]
OTHER_GAMES = [
    (
        "larp",
        "Physical: Brawny x2, Quick\nAbilities: Brawl x3",
        {"physical": 3, "own_traits": {"Brawl": 3}},
    ),
    ("larp", "Mental Traits (3): Alert, Wily, Calm", {"mental": 3}),
    ("bluemountain", "Skills: Climb 45%, Track 60", {"own_traits": {"Climb": 45, "Track": 60}}),
    (
        "dragonwarriors",
        "Magic Points 12\nSpells: Ember (2 MP)",
        {"own_pools": {"Magic Points": 12}, "costs": [("2 Magic Points", "")]},
    ),
    (
        "heroes",
        "Skills: Climb +1\nSpells: Bolt (3 EN)",
        {"own_traits": {"Climb": 1}, "costs": [("3 en", "")]},
    ),
    (
        "werewolf5",
        "Patron: Stag\nAdvantages: Allies ●●\nHealth: □□□□□",
        {"patron": "Stag", "powers": [("Allies", 2)], "health": 5},
    ),
    (
        "werewolf5",
        "Touchstones:\n- Ana, sister\n- Bo\nRage: 2",
        {"touchstones": "Ana, sister; Bo", "rage": 2},
    ),
]


@pytest.mark.parametrize(
    "system, text, expected", [*(("apocalypse", *row) for row in TABLETOP), *OTHER_GAMES]
)
def test_a_layout(system, text, expected):
    found = read(text, system)
    assert {key: found.get(key) for key in expected} == expected


def test_yaml_is_read_but_its_aliases_are_not_followed():
    text = "name: Mara\nrage:\n  max: 5\n  current: 2\ngifts:\n  - name: Ire\n    level: 2\n"
    found = read(text)
    assert (found["rage"], found["left"], found["powers"]) == (5, {"rage": 2}, [("Ire", 2)])
    assert read("name: M\na: &a [x, x]\nb: [*a, *a]")["kept"][0] == "a: &a [x, x]"
