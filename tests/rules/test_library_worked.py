"""These examples were worked by hand from the published figures. A sheet has only the name."""

import re

import pytest

from bot.rules.dice.roller import Roller
from bot.rules.systems.apocalypse.commands import Rage
from tests.support.commands import AddPower, Attack, Pool, Use
from tests.support.game import step_for

ABILITIES = (
    "alertness athletics empathy expression intimidation leadership medicine melee occult "
    "performance primal_urge rituals science stealth subterfuge survival"
)


def garou(game, *names, **fields):
    """Attributes and Brawl are 2, other Abilities 1, and each pool has 5 points of 6."""
    pools = {"rage": 5, "gnosis": 5, "willpower": 5}
    player = game.add("apocalypse").set(**dict.fromkeys(ABILITIES.split(), 1), form="homid")
    player.set(**pools, **{f"{pool}_max": 6 for pool in pools})
    for name in names:
        player.do(AddPower(name=name))
    return player.set(**fields)


def garou5(game, *names, **fields):
    """Attributes, Brawl and Athletics are 2. Glory is 3, Honor 2 and Wisdom 1."""
    player = game.add("werewolf5").set(glory=3, honor=2, wisdom=1, rage=2)
    return player.set(powers=[{"name": name} for name in names], **fields)


def rolled(player, action):
    """Give the dice and the difficulty of a roll."""
    faces = []
    dice = Roller(lambda sides: faces.append(sides) or 3)
    told = player.game.run([step_for(player.character, action)], dice=dice)
    return len(faces), int(re.search(r"difficulty (\d+)", told.text)[1])


def paid(player):
    left = {pool: getattr(player.sheet, pool) for pool in ("rage", "gnosis", "willpower")}
    return " + ".join(f"{5 - points} {pool}" for pool, points in left.items() if points != 5)


@pytest.mark.parametrize(
    ("name", "cost", "faces", "fields", "later", "expected"),
    [
        # The first face of each roll is its difficulty.
        ("Razor Claws", "1 rage", "", {"form": "crinos"}, Attack(target="x"), (5, 6 - 1)),
        ("Resist Pain", "1 willpower", "", {"lethal": 4}, Pool(size="dex + brawl"), (4, 6)),
        ("Persuasion", "", "7 6 6", {}, Pool(size="charisma + empathy"), (3, 6 - 1)),
        ("Heightened Senses", "1 gnosis", "", {}, Pool(size="perception"), (2, 6 - 2)),
        ("Shadow Weaving", "1 gnosis", "7 6 6", {}, Pool(size="dex + stealth"), (3, 6 - 1)),
        # Willpower 6 against Rage 6. Four successes raise the half moon's 6 by 2.
        ("Heart of Fury", "", "6 6 6 6 5 5", {}, Rage(), (6, 6 + 2)),
        # Lupus gives Strength +4 in place of +1.
        ("Strength of Gaia", "1 rage", "", {"form": "lupus"}, Pool(size="strength"), (2 + 4, 6)),
        # Four wounds take 2 of the 3 dice that start it.
        ("Numbing", "1 willpower", "6", {"lethal": 4}, Pool(size="dex + brawl"), (4, 6)),
    ],
)
def test_a_power_changes_a_later_roll(game, name, cost, faces, fields, later, expected):
    mara = garou(game, name, **fields)
    told = mara.do(Use(name=name), faces)
    assert paid(mara) == cost
    assert not faces or f"difficulty {faces[0]}" in told.text
    assert rolled(mara, later) == expected


@pytest.mark.parametrize(
    ("name", "later", "expected"),
    [
        ("Short Fuse", Rage(), (6, 6 - 2)),
        ("Calm Heart", Rage(), (6, 6 + 2)),
        ("Natural Leader", Pool(size="charisma + leadership"), (3 + 2, 6)),
        ("Physically Impressive", Pool(size="strength + intimidation"), (3 + 1, 6)),
        ("Natural Weapons", Attack(weapon="punch", target="x"), (4, 6 + 1)),
        ("Blind", Pool(size="dex + athletics"), (3, 6 + 2)),
        ("Bear", Pool(size="strength"), (2 + 1, 6)),
        ("Boar", Pool(size="stamina"), (2 + 1, 6)),
        ("Fox", Pool(size="manipulation"), (2 + 1, 6)),
        ("Rat", Pool(size="dex + stealth"), (3, 6 - 1)),
        ("Owl", Pool(size="dex + stealth"), (3, 6 - 2)),
        ("Exoskeleton", Pool(size="strength + stamina"), (4 + 3 + 3, 6)),
        ("Unnatural Strength", Pool(size="strength"), (2 + 4, 6)),
    ],
)
def test_what_is_always_on_changes_a_roll(game, name, later, expected):
    assert rolled(garou(game, name), later) == expected


@pytest.mark.parametrize(
    ("name", "cost", "faces", "pool", "expected"),
    [
        ("Scent of Sweet Honey", "1 gnosis", "7 6 6", "dex + brawl", (4 - 1, 6)),
        # Against Willpower 6, and then Wits 2 + 3. Each of two successes takes a die.
        ("Distractions", "", "6 6 5", "dex + brawl", (4 - 2, 6)),
        ("Snarl of the Predator", "", "5 5 4", "dex + brawl", (4 - 2, 6)),
        ("Cutting Wind", "1 willpower", "6 5 5", "dex + brawl", (4 - 2, 6)),
        ("Odious Aroma", "1 gnosis", "", "dex + brawl", (4 - 2, 6)),
        ("Breath of the Wyld", "", None, "wits", (2 + 1, 6)),
    ],
)
def test_a_power_changes_its_targets_roll(game, name, cost, faces, pool, expected):
    mara, other = garou(game, name), garou(game)
    use = Use(name=name, difficulty=5) if faces is None else Use(name=name)
    mara.do(use, "5 4 4 4 4 4" if faces is None else faces, at=other, gm=True)
    assert (paid(mara), rolled(other, Pool(size=pool))) == (cost, expected)


@pytest.mark.parametrize(
    ("name", "cost", "faces", "before", "after"),
    [
        # Intelligence 2 + Empathy 1, against their 3 Rage. Two successes heal two levels.
        ("Mother's Touch", "1 gnosis", "3 3 2", {"rage": 3, "aggravated": 3}, {"aggravated": 1}),
        # Manipulation 2 + Expression 1, against Willpower 6. It takes 2 of each.
        ("Curse of Hatred", "1 gnosis", "6 5 5", {}, {"rage": 3, "willpower": 3}),
        (
            "Calm the Savage Beast",
            "1 willpower",
            "8 7 7",
            {"frenzy": {"kind": "berserk"}},
            {"frenzy": None},
        ),
    ],
)
def test_a_power_changes_its_targets_track(game, name, cost, faces, before, after):
    mara, other = garou(game, name), garou(game, **before)
    mara.do(Use(name=name), faces, at=other, gm=True)
    assert (paid(mara), {key: getattr(other.sheet, key) for key in after}) == (cost, after)


@pytest.mark.parametrize(
    ("name", "faces", "before", "after"),
    [
        ("Primal Anger", "", {}, {"aggravated": 1, "rage": 5 + 3}),
        # Stamina 2 + Rituals 1 at 7. Three successes give one point, for the one full pair.
        ("Strength of Purpose", "7 7 7", {"willpower": 1}, {"willpower": 2}),
        ("Huge Size", None, {}, {"track_length": 7 + 1}),
    ],
)
def test_a_power_changes_its_users_track(game, name, faces, before, after):
    mara = garou(game, name, **before)
    if faces is not None:
        mara.do(Use(name=name), faces)
    assert {key: getattr(mara.sheet, key) for key in after} == after


def test_inspiration_is_paid_for_and_left_to_the_gm(game):
    mara = garou(game, "Inspiration")
    assert "For the GM" in mara.do(Use(name="Inspiration")).text
    assert paid(mara) == "1 gnosis"


def test_silence_adds_two_dice_to_moving_quietly(game):
    mara = garou(game, "Silence")
    mara.do(Pool(size="dex + stealth"), "6 6 6")
    assert mara.press("Silence", "6 6").outcome == "5 successes"


def test_flame_dance_adds_three_dice_to_one_dodge(game):
    mara, foe = garou(game, "Flame Dance"), garou(game)
    mara.do(Use(name="Flame Dance"))
    assert paid(mara) == "1 rage"
    for dice in (2 + 2 + 3, 2 + 2):
        foe.do(Attack(weapon="punch"), "6 2 2 2", at=mara)
        assert f"{dice} dice" in mara.press("Dodge", "9 " * dice).text


def test_falling_touch_rolls_willpower_against_stamina_and_athletics(game):
    mara, other = garou(game, "Falling Touch"), garou(game, stamina=4)
    mara.do(Use(name="Falling Touch"), "4 4 4 4 4 4", at=other, gm=True)  # It needs 4 + 1.
    assert "knocked down" not in other.shown.lower()
    mara.do(Use(name="Falling Touch"), "5 4 4 4 4 4", at=other, gm=True)
    assert "knocked down" in other.shown.lower() and not paid(mara)


@pytest.mark.parametrize(
    ("name", "cost", "faces", "weapon", "soak"),
    [
        # Crinos Stamina is 5, and the Ability adds 1. Each of two successes is a die.
        ("Luna's Armor", "1 gnosis", "6 6 5 5 5 5", "knife", 5 + 2),
        ("Luna's Armor", "1 gnosis", "6 6 5 5 5 5", "silver", 2),
        ("Troll Skin", "1 gnosis", "5 5 4 4 4 4", "knife", 5 + 2),
        ("Steel Fur", "1 willpower", "7 7 6 6 6 6", "knife", 5 + 2),
        ("Cancerous Carapace", "1 rage", "", "knife", 5 + 2),
    ],
)
def test_a_power_adds_to_soak(game, name, cost, faces, weapon, soak):
    mara, foe = garou(game, name, form="crinos"), garou(game)
    mara.do(Use(name=name), faces)
    assert paid(mara) == cost
    foe.do(Attack(weapon=weapon, damage="0"), "9 2 2", at=mara)
    mara.press("Take it")
    foe.press("Roll damage", "9 9")
    assert len(mara.press("Soak", "2 " * soak).rolls) == 1


def test_razor_claws_add_two_dice_of_damage(game):
    mara = garou(game, "Razor Claws", form="crinos")
    mara.do(Use(name="Razor Claws"))
    mara.do(Attack(weapon="claw", target="x"), "5 4 4 4 4")
    assert "9 aggravated" in mara.press("Roll damage", "6 " * (6 + 1 + 2)).text


def test_spirit_of_the_fray_adds_10_to_initiative_and_10_more_for_gnosis(game):
    mara, other = garou(game, "Spirit of the Fray"), garou(game, "Spirit of the Fray")
    other.do(Use(name="Spirit of the Fray"))
    # The die's 3, Dexterity 2 and Wits 2.
    assert re.search(r"\b17\b", game.fight(mara, faces="3").text)
    assert re.search(r"\b27\b", game.fight(other, faces="3").text)
    assert (paid(mara), paid(other)) == ("", "1 gnosis")


def test_a_fang_dagger_wakes_on_gnosis_at_6_and_doubles_its_damage(game):
    mara = garou(game, "Fang Dagger")
    assert "difficulty 6" in mara.do(Use(name="Fang Dagger"), "6 5 5 5 5 5").text
    mara.do(Attack(weapon="fang dagger", target="x"), "9 2 2")
    assert "4 aggravated" in mara.press("Roll damage", "6 6 2").text
    assert not paid(mara)


def test_blast_costs_1_essence_and_rolls_rage_as_aggravated_damage(game):
    bane = game.add("apocalypse", kind="spirit", rage=4, health_levels=10)
    mara = garou(game, form="crinos")
    bane.set(powers=[{"name": "Blast"}]).do(Use(name="Blast"), "6 6 6 5", at=mara, gm=True)
    mara.press("Soak", "6 5 5 5 5")
    mara.press("Apply")
    assert (bane.sheet.damage, mara.sheet.aggravated) == (1, 3 - 1)


@pytest.mark.parametrize(
    ("name", "faces"),
    [("Rite of Wounding", "6 5 5"), ("Stone of Scorn", "7 6 6"), ("Rite of Ostracism", "7 6 6")],
)
def test_a_rite_rolls_charisma_and_rituals_and_leaves_renown_to_the_gm(game, name, faces):
    told = garou(game, name).do(Use(name=name), faces)
    assert f"difficulty {faces[0]}" in told.text and "For the GM" in told.text


@pytest.mark.parametrize(
    ("name", "faces", "pool", "claim", "dice", "rage", "willpower"),
    [
        # A Rage check of 3 fails, and so takes 1 of the 2 Rage. An untrained Skill adds nothing.
        ("Raging Strike", "3", "strength + brawl", None, 4 + 3, 1, 0),
        ("Icy Chill of Despair", "3", "charisma + intimidation", None, 2 + 3, 1, 0),
        ("Blur of the Milky Eye", "9", "dexterity + stealth", None, 2 + 1, 2, 0),
        ("Ancestral Conviction", "", "charisma + persuasion", 2, 2, 2, 1),
        ("Animal Magnetism", "3", "charisma + persuasion", 3, 2, 1, 0),
        ("Command the Gathering", "3", "charisma + performance", 3, 2, 1, 0),
        ("Eyes of the Owl", "", "wits + awareness", 1, 2, 2, 1),
    ],
)
def test_a_5th_edition_gift_adds_renown(game, name, faces, pool, claim, dice, rage, willpower):
    kai = garou5(game, name)
    kai.do(Use(name=name), faces)
    assert (kai.sheet.rage, kai.sheet.willpower_superficial) == (rage, willpower)
    assert f"{dice} dice" in kai.do(Pool(size=pool), "6 " * dice).text
    if claim:
        assert f"{dice + claim} successes" in kai.press(name, "6 " * claim).outcome


@pytest.mark.parametrize(
    ("name", "faces", "before", "after"),
    [
        # Glory 3 is the pool. Two successes are 2 more Rage, for 1 Aggravated.
        ("Primal Anger", "6 6 3", {}, {"rage": 4, "aggravated": 1}),
        # The Rage check fails. Honor 2 is the pool, and each success heals 1.
        (
            "Strength of Purpose",
            "3  6 6",
            {"willpower_superficial": 3},
            {"willpower_superficial": 1},
        ),
        (
            "Against the Odds",
            "9  6 6 3",
            {"willpower_superficial": 3},
            {"willpower_superficial": 1},
        ),
    ],
)
def test_a_5th_edition_gift_changes_its_users_track(game, name, faces, before, after):
    kai = garou5(game, name, **before)
    kai.do(Use(name=name), faces)
    assert {key: getattr(kai.sheet, key) for key in after} == after


@pytest.mark.parametrize(
    ("name", "faces", "before", "after"),
    [
        # Intelligence 2 + Glory 3. Two successes heal 2.
        ("Mother's Touch", "6 6 3 3 3", {"superficial": 3}, {"superficial": 1}),
        # After the Rage check, Charisma 2 + Glory 3 needs 3 successes.
        ("Song of Rage", "9  6 6 6 3 3", {}, {"rage": 2 + 1}),
        # After the Rage check, Charisma 2 + Honor 2 needs 2.
        (
            "Howl of Assembly",
            "9  6 6 3 3",
            {"willpower_superficial": 2},
            {"willpower_superficial": 1},
        ),
    ],
)
def test_a_5th_edition_gift_changes_its_targets_track(game, name, faces, before, after):
    kai, other = garou5(game, name), garou5(game, **before)
    kai.do(Use(name=name), faces, at=other, gm=True)
    assert {key: getattr(other.sheet, key) for key in after} == after


def test_balors_gaze_takes_two_dice_from_one_who_loses(game):
    kai, other = garou5(game, "Balor's Gaze"), garou5(game)
    # Charisma 2 + Glory 3 gets 3 successes, and their Composure 2 + Occult 0 gets 1.
    kai.do(Use(name="Balor's Gaze"), "6 6 6 3 3  6 3", at=other, gm=True)
    assert kai.sheet.willpower_superficial == 1
    assert "2 dice" in other.do(Pool(size="strength + brawl"), "6 6").text
