"""The Gifts that the manual names work from their names alone."""

from bot.rules.common.belongings import AddPower
from bot.rules.systems.apocalypse.commands import Attack, Rage, Use


def garou(game, *powers, **fields):
    fields = {"rage": 5, "gnosis": 4, "form": "crinos", "brawl": 2, "melee": 2} | fields
    return game.add("apocalypse", **fields).set(powers=[{"name": name} for name in powers])


def test_razor_claws_sharpen_only_claws(game):
    mara = garou(game, "Razor Claws")
    mara.do(Use(name="razor"))
    assert mara.sheet.rage == 4
    assert "difficulty 5" in mara.do(Attack(weapon="claw", target="x"), "5 2 2 2 2").text
    # Strength 2, Crinos 4, the claw's 1 and the Gift's 2.
    assert "9 dice" in mara.press("Roll damage", "2 " * 9).text
    assert "difficulty 6" in mara.do(Attack(weapon="punch", target="x"), "2 2 2 2 2").text


def test_mothers_touch_rolls_against_the_targets_rage(game):
    healer, hurt = garou(game, "Mother's Touch", empathy=2), garou(game).set(rage=3, aggravated=3)
    healer.do(Use(name="Mothers Touch"), "3 3 2 2", at=hurt)
    assert (healer.sheet.gnosis, hurt.sheet.aggravated) == (3, 1)


def test_a_fang_dagger_doubles_one_blow(game):
    mara = garou(game, "Fang Dagger")
    mara.do(Use(name="Fang Dagger", spend=True))
    for result in ("6 aggravated", "3 lethal"):
        mara.do(Attack(weapon="fang dagger", target="x"), "4 2 2 2 2")
        assert result in mara.press("Roll damage", "7 7 7 2 2 2 2").text


def test_blast_rolls_rage_as_damage(game):
    bane = game.add("apocalypse", kind="spirit", rage=3, health_levels=10)
    guard = game.add("extra", health=7)
    bane.set(powers=[{"name": "Blast"}]).do(Use(name="Blast"), "7 7 1", at=guard, gm=True)
    guard.press("Apply 2")
    assert (bane.sheet.damage, guard.sheet.taken) == (1, 2)


def test_a_change_to_rage_reaches_the_rage_roll(game):
    mara = garou(game, form="homid")
    mara.do(AddPower(name="Hot", effect="-2 difficulty rage", lasts="always"))
    assert mara.do(Rage(), "4 4 4 4 2").outcome == "Frenzy"  # The half moon's 6 is now 4.
