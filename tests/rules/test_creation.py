"""Each figure here was worked by hand from the rules for making a character."""

import random
from itertools import permutations

import pytest

from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.creation import IN_ORDER, Verdict
from bot.rules.sheets.reader.block import read_block
from bot.rules.systems.apocalypse.traits import ABILITIES
from tests.support.made_by_the_book import JUNO, MARA, MOTH


def sheet_of(block, changes=None):
    system = RULEBOOK.playable["werewolf5" if block is JUNO else "apocalypse"]
    for old, new in (changes or {}).items():
        assert old in block
        block = block.replace(old, new)
    reading = read_block(block, system.sheet, system.dialect)
    assert not reading.passed_over
    return reading.sheet(system.sheet)


def report_on(sheet):
    return RULEBOOK.system_of(sheet).creation.report(sheet)


@pytest.mark.parametrize("block", [MARA, MOTH, JUNO], ids=["Mara", "Moth", "Juno"])
def test_a_character_made_by_the_book_is_in_order(block):
    report = report_on(sheet_of(block))
    assert report.lines() == [IN_ORDER] and not report.being_made


def test_the_tally_shows_the_priorities_and_where_the_freebies_went():
    assert report_on(sheet_of(MOTH)).texts(Verdict.TALLY) == [
        "Attributes: Mental 7 of 7, Physical 6 of 5, Social 3 of 3",
        "Abilities: Knowledges 13 of 13, Talents 9 of 9, Skills 5 of 5",
        "Only freebies can buy 1 dot of Drive",
        "Backgrounds: 5 of 5",
        "Gifts bought with freebies: Mother's Touch",
        "Freebies: 15 of 15, on Attributes 5, Abilities 2, Gifts 7, Willpower 1",
    ]


# Each case changes a character who is in order, and gives part of every line that results.
APOCALYPSE = [
    (MARA, {"Strength 4": "Strength 5"}, ["Over: 5 freebies too many. It takes 22 of 17"]),
    (MARA, {"Charisma 2": "Charisma 1"}, ["Unspent: Attributes have 1 dot in Social"]),
    (MARA, {"Brawl 4": "Brawl 3"}, ["Unspent: 2 freebies of 17"]),
    # The Talents still have 14 dots, but two of them are now above 3.
    (
        MARA,
        {"Brawl 4": "Brawl 5", "Alertness 2": "Alertness 1"},
        ["Over: 2 freebies", "Unspent: Abilities have 1 dot in Talents"],
    ),
    (MARA, {"Alertness 2": "Dodge 2", "Melee 3": "Kailindo 3"}, [IN_ORDER]),
    (MARA, {"Brawl 4": "Brawl 6"}, ["Over: 4 freebies", "highest rating is 5, but it has Brawl 6"]),
    (MARA, {"Rage 5": "Rage 7", "Gnosis 3": "Gnosis 2"}, [IN_ORDER]),
    (MARA, {"Rage 5": "Rage 4"}, ["Unspent: Rage is 4, but starts at 5"]),
    (MARA, {"Allies 2, ": ""}, ["Backgrounds have 1 dot", "Unspent: 1 freebie of 17"]),
    (MARA, {"Honor 1": "Wisdom 1"}, ["Unspent: Rank 1 needs 1 Honor more"]),
    (MARA, {"Glory 2": "Glory 3"}, ["Over: Renown comes to 4"]),
    (MARA, {"Short Fuse": "Blind, Hatred"}, ["Over: Flaws come to 9", "5 freebies of 22"]),
    (MARA, {"Lucky": "Lucky 1, Old Debt 2"}, [IN_ORDER, "Lucky 1 (the library says 3)"]),
    (MARA, {"Lucky": "Lucky, Old Debt"}, [IN_ORDER, "No cost is known for Old Debt"]),
    (MARA, {"Drive 1": "Drive 1, Sailing 2"}, [IN_ORDER, "no price for Sailing"]),
    # Master of Fire is on the tribe's list too, so it makes room for another Homid Gift.
    (MARA, {"Resist Pain": "City Running"}, [IN_ORDER]),
    (MARA, {"Resist Pain": "Cooking"}, ["Over: 7 freebies", "Choose one Get of Fenris Gift"]),
    (MARA, {"Resist Pain": "Iron Hide"}, [IN_ORDER, "who learns Iron Hide"]),
    (MARA, {"Resist Pain": "Resist Pain, Luna's Armor"}, ["level 1, unlike Luna's Armor"]),
    (MARA, {"Get of Fenris": "Red Talons", "Resist Pain": "Hidden Killer"}, ["No Red Talon"]),
    (MARA, {"Get of Fenris": "silver fang", "Resist Pain": "Inspiration"}, ["need Pure Breed 3"]),
    (MARA, {"Get of Fenris": "Glass Walkers", "Resist Pain": "Trick Shot"}, ["take Pure Breed"]),
    (MARA, {"Get of Fenris": "Wendigo"}, ["Unspent: 1 freebie of 17"]),
    (MARA, {"Get of Fenris": "Bunyip"}, [IN_ORDER, "not one of the thirteen"]),
    (MOTH, {"Totem 2": "Ancestors 2"}, ["Bone Gnawers cannot take Ancestors"]),
    (MOTH, {"Stealth 2": "Firearms 2"}, ["Over: 4 freebies", "2 dots in Skills"]),
    (MOTH, {"Rituals 3": "Rituals 1", "Investigation 1": "Investigation 3"}, ["Rituals 1 is too"]),
    (MOTH, {"Rites 3, Totem 2": "Rites 2, Totem 3"}, [IN_ORDER, "Rites come to 3 levels"]),
    (
        MOTH,
        {"theurge": "ragabash", "Wisdom 3": "Glory 1, Honor 1, Wisdom 1", "Rage 2": "Rage 1"}
        | {"Spirit Speech": "Open Seal"},
        [IN_ORDER],
    ),
]
FIFTH_EDITION = [
    (
        {"Manipulation 1": "Manipulation 2"},
        ["Over: Attributes need one at 1, in place of one at 2"],
    ),
    (
        {"Wits 3": "Wits 4", "Stamina 3": "Stamina 2"},
        ["Against the rules: Attributes need two at 3, in place of one at 4 and one at 2"],
    ),
    ({", Occult 1": ""}, ["Unspent: Skills (nearest to Balanced) still need one at 1"]),
    ({"Occult 1": "Occult 1, Finance 1"}, ["Over: Skills (nearest to Balanced) have no room"]),
    (
        {"Melee 2": "Melee 4", "Survival 2": "Survival 0"}
        | {"Drive 1, Firearms 1, Insight 1, Streetwise 1, ": ""},
        [IN_ORDER],
    ),
    (
        {"Athletics 3, Intimidation 3": "Athletics 2, Intimidation 2, Larceny 2"}
        | {"Occult 1": "Occult 1, Finance 1, Politics 1, Etiquette 1"},
        [IN_ORDER],
    ),
    ({" (Engines)": ""}, ["Unspent: Choose a free specialty in Craft"]),
    ({" (Claws)": ""}, ["Unspent: Choose one specialty in any Skill"]),
    ({" (Claws)": "", "(Engines)": "(Engines, Locks)"}, [IN_ORDER]),
    ({"Melee 2": "Melee 2 (Axes)"}, ["Over: 1 specialty too many"]),
    ({"Strength 4": "Strength 4 (Wiry)"}, ["needs a Skill with dots, not Strength"]),
    ({"Contacts 3": "Contacts 5"}, ["Over: Advantages have 2 dots too many"]),
    ({"Enemy 2": "Enemy"}, ["Unspent: Flaws have 2 dots", "No cost is known for Enemy"]),
    (
        {"Glory 2, Honor 1": "Glory 1, Honor 2"},
        ["Against the rules: Renown starts with 2 in Glory"],
    ),
    ({"Honor 1": "Honor 2"}, ["Over: Renown"]),
    (
        {"Black Furies": "the ghost counsel", "Halt the Coward's Flight": "Sense Danger"},
        ["2 in Wisdom"],
    ),
    ({"Razor Claws": "Catfeet"}, ["leaves out Catfeet", "Choose one Black Furies Gift"]),
    ({"Raging Strike": "Body Shift"}, ["too little for Body Shift", "Choose one Native Gift"]),
    ({"Rite of Rage": "Rite of Rage, Rite of Shame"}, ["leaves out Rite of Shame"]),
    ({"Rites: Rite of Rage\n": ""}, ["Unspent: Choose one Rite"]),
    ({"garage": "garage; Bo; Cy"}, ["Over: 4 Touchstones"]),
]


@pytest.mark.parametrize(
    ("block", "changes", "expected"),
    [*APOCALYPSE, *((JUNO, *case) for case in FIFTH_EDITION)],
    ids=lambda value: "/".join(value.values()) if isinstance(value, dict) else "",
)
def test_what_is_over_or_unspent_is_said_and_nothing_else(block, changes, expected):
    lines = report_on(sheet_of(block, changes)).lines()
    assert len(lines) == len(expected), lines
    assert all(part in line for part, line in zip(expected, lines, strict=True)), lines


def test_no_order_of_priorities_is_cheaper_than_the_one_chosen():
    rolled = random.Random(25)
    groups = [ABILITIES[name] for name in ("Talents", "Skills", "Knowledges")]
    for _ in range(50):
        ratings = {k: rolled.choice([0, 0, 0, 0, 1, 2, 3, 5]) for keys in groups for k in keys}
        sheet = RULEBOOK.playable["apocalypse"].sheet.new({"auspice": "ahroun", **ratings})
        low = [sum(min(3, ratings[key]) for key in keys) for keys in groups]
        free = max(sum(map(min, low, order)) for order in permutations((13, 9, 5)))
        cost = 2 * (sum(ratings.values()) - free)
        assert report_on(sheet).texts(Verdict.TALLY)[-1].startswith(f"Freebies: {cost} of 15")


@pytest.mark.parametrize(
    ("block", "changes", "sign"),
    [
        (MARA, {"rank": 2}, "Rank 2"),
        (MARA, {"xp_spent": 1}, "1 XP"),
        (MARA, {"temporary_glory": 3}, "temporary Renown"),
        (JUNO, {"wisdom": 3}, "6 Renown"),
        (JUNO, {"xp_spent": 4}, "4 XP"),
    ],
)
def test_an_advanced_sheet_is_said_to_be_so_and_is_still_counted(block, changes, sign):
    report = report_on(sheet_of(block).replace(strength=5, **changes))
    first, *_, last = report.lines()
    assert first.startswith("Over") and sign in last and not report.being_made


def test_form_wounds_and_spent_points_do_not_change_the_count():
    played = sheet_of(MARA).replace(form="crinos", rage=0, willpower=1, lethal=3)
    assert report_on(played).lines() == [IN_ORDER]


def test_a_hundred_gifts_make_short_lines():
    many = ", ".join(f"Odd {a}{b}" for a in "bcdfghjkl" for b in "aeiouwxyzs")
    lines = report_on(sheet_of(MARA, {"Resist Pain": many})).lines()
    assert "623 freebies too many" in lines[0] and max(map(len, lines)) < 200
