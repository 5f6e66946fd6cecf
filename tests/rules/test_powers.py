"""The Gifts that the manual names work from their names alone."""

from collections import Counter
from pathlib import Path

import pytest

from bot.rules.catalog import RULEBOOK
from bot.rules.common import extras
from bot.rules.common.belongings import AddPower
from bot.rules.common.editing import Edit
from bot.rules.systems.apocalypse.commands import Attack, Dodge, Pool, Rage, Use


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


def with_power(game, effect, **figures):
    player = garou(game, form="homid", alertness=2, athletics=2, glory=3)
    player.do(AddPower(name="Knack", effect=effect, **{"lasts": "always"} | figures))
    return player


@pytest.mark.parametrize(
    ("effect", "pool", "dice"),
    [
        ("+1 to all rolls", "dex + brawl", 5),
        ("+1 dice all", "gnosis", 5),
        ("+1 dice", "gnosis", 4),
        ("+glory dice brawl", "dex + brawl", 7),
        ("+half glory dice brawl", "dex + brawl", 6),
        ("double strength", "strength", 4),
        ("+2 dice brawl in crinos", "dex + brawl", 4),
        ("+2 dice brawl in homid or glabro", "dex + brawl", 6),
        ("+2 dice attack", "dex + brawl", 4),
    ],
)
def test_a_change_reaches_only_the_rolls_that_it_names(game, effect, pool, dice):
    assert f"{dice} dice" in with_power(game, effect).do(Pool(size=pool), "2 " * dice).text


@pytest.mark.parametrize(
    ("figures", "why"),
    [
        ({"effect": "+50 strength"}, "at most 30"),
        ({"effect": "+1 dice fire"}, "Did you mean Firearms"),
        ({"effect": "+1 dice hearing"}, "when"),
        ({"effect": "+2 soak against fire"}, "gm_part"),
        ({"effect": "regain 1 mana"}, "not a pool"),
        ({"effect": "flies"}, "is not known"),
        ({"effect": "heal 1", "lasts": "always"}, "always on"),
        ({"difficulty": "target's luck", "pool": "gnosis"}, "no trait"),
        ({"limit": "twice a day"}, "once a"),
    ],
)
def test_wording_that_is_not_understood_is_refused(game, figures, why):
    garou(game).refused(why, AddPower(name="Knack", **figures))


def test_every_part_of_an_effect_is_run(game):
    mara = with_power(game, "heal 1, heal 2 aggravated, regain 1 willpower", lasts="")
    mara.set(lethal=2, aggravated=3, willpower=1).do(Use(name="Knack"))
    assert (mara.sheet.lethal, mara.sheet.aggravated, mara.sheet.willpower) == (1, 1, 2)


def test_a_bonus_for_the_next_roll_waits_for_one_that_it_fits(game):
    mara = with_power(game, "+2 dice brawl", lasts="next roll")
    mara.do(Use(name="Knack"))
    for pool, dice in (("wits", 2), ("dex + brawl", 6), ("dex + brawl", 4)):
        assert f"{dice} dice" in mara.do(Pool(size=pool), "2 " * dice).text


def test_a_bonus_that_holds_only_sometimes_is_a_button_on_the_same_dice(game):
    mara = with_power(game, "-2 difficulty perception when hearing, +1 dice all when hunting")
    assert mara.do(Pool(size="perception + alertness"), "4 5 6 2").outcome == "1 success"
    assert mara.press("Knack: when hearing").outcome == "3 successes"
    assert mara.press("Knack: when hunting", "4").outcome == "4 successes"
    assert mara.labels == []


def test_an_attack_asks_once_about_each_target(game):
    mara, orc = with_power(game, "+2 dice attack against the wyrm"), game.add("extra")
    game.fight(mara, foes=[orc], faces="1")
    assert mara.refused("against the wyrm", Attack(), at=orc) == ["It counts", "Not here"]
    mara.do(Attack(holding={"against the wyrm": True}), "2 " * 6, at=orc)
    assert "6 dice" in mara.do(Attack(), "2 " * 6, at=orc).text


def test_a_power_can_forbid_an_attack(game):
    mara, orc = with_power(game, "cannot attack", lasts="1 round"), game.add("extra", attack=3)
    mara.do(Use(name="Knack"), at=orc, gm=True)
    orc.refused("cannot attack", extras.Attack(), at=mara)


def test_a_limit_is_renewed_by_its_step_of_time(game):
    mara = with_power(game, "regain 1 rage", lasts="", limit="once a scene").set(rage=1)
    mara.do(Use(name="Knack"))
    mara.refused("once a scene", Use(name="Knack"))
    game.passes("scene")
    mara.do(Use(name="Knack"))
    assert mara.sheet.rage == 3


def test_what_a_table_typed_takes_nothing_from_the_library(game):
    mara = garou(game).set(powers=[{"name": "Razor Claws", "effect": "+1 damage"}])
    mara.do(Use(name="Razor Claws"))
    assert (mara.sheet.rage, mara.sheet.bonus_to("damage", ["claw"])) == (5, 1)


def test_older_wording_that_is_now_refused_is_left_to_the_gm(game):
    mara = garou(game).set(powers=[{"name": "Might", "effect": "+50 strength, +1 soak"}])
    assert "For the GM" in mara.do(Use(name="Might")).text
    assert (mara.sheet.rating("strength"), mara.sheet.bonus_to("soak")) == (6, 1)
    mara.do(Edit(field="brawl", value="3"))


def test_the_manual_says_how_much_of_the_library_the_bot_runs():
    manual = (Path(__file__).parents[2] / "docs" / "powers.md").read_text("utf-8")
    for system in (RULEBOOK.playable[id] for id in ("apocalypse", "werewolf5")):
        entries = system.sheet.built_in_library().values()
        runs = Counter((bool(each.effect), bool(each.gm_part)) for each in entries)
        assert not runs[False, False], "an entry must run, or say what is the GM's"
        figures = (len(entries), runs[True, False], runs[True, True], runs[False, True])
        assert f"| {system.title} | {' | '.join(map(str, figures))} |" in manual


def test_a_bonus_for_one_roll_is_used_up_by_its_button(game):
    mara = with_power(game, "+1 dice when in the umbra", lasts="next roll")
    mara.do(Use(name="Knack"))
    mara.do(Pool(size="wits"), "2 2")
    mara.press("Knack", "7")
    assert not mara.sheet.effects


def test_a_weaker_second_casting_leaves_the_first(game):
    mara = garou(game, "Luna's Armour", form="homid", survival=1)
    for faces in ("7 7 7", "7 2 2"):
        mara.do(Use(name="Luna's Armor"), faces)
    assert mara.sheet.bonus_to("soak") == 3


def test_each_talen_has_one_use(game):
    mara = garou(game).set(lethal=6)
    for _ in range(2):
        mara.do(AddPower(name="Gaia's Breath"))
    for left in (2, 0):
        mara.do(Use(name="Gaia's Breath"))
        assert mara.sheet.lethal == left
    assert not mara.sheet.powers


def test_a_defence_says_which_bonus_it_left_out(game):
    mara = with_power(game, "+2 dice defence when cornered")
    assert "Not counted: Knack" in mara.do(Dodge(), "2 2 2 2").text
