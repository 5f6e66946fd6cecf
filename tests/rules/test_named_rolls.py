"""Rolls by name, and powers."""

import random
import re
from contextlib import suppress
from fractions import Fraction

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.common.awards import Award
from bot.rules.common.named_pools import terms_in
from bot.rules.common.powers.checking import check_power
from bot.rules.common.states import SetState
from bot.rules.dice.roller import Roller
from bot.rules.engine.forecast import Case
from bot.rules.sheets.powers import Power
from tests.support.commands import (
    AddPower,
    Attack,
    Berserk,
    BurnRage,
    Challenge,
    Dodge,
    Pool,
    Use,
    Willpower,
    Wound,
)
from tests.support.game import step_for


def dice(successes, of):
    return " ".join(["9"] * successes + ["2"] * (of - successes))


@pytest.fixture
def mara(game):
    ratings = {"dexterity": 4, "brawl": 3, "perception": 3, "alertness": 2, "charisma": 3}
    more = {"manipulation": 3, "empathy": 2, "primal_urge": 2, "gnosis": 4, "willpower": 5}
    return game.add("apocalypse", "Mara", **ratings, **more, own_traits={"Sailing": 2})


@pytest.fixture
def jax(game):
    return game.add("apocalypse", "Jax")


def rolled(player, action, at=None):
    """How many dice, and at what difficulty."""
    told = player.game.run(
        [step_for(player.character, action, at and at.id)], dice=Roller(lambda _: 2)
    )
    return len(told.rolls[0].faces), int(re.search(r"at difficulty (\d+)", told.text)[1])


@pytest.mark.parametrize(
    "size, number",
    [
        *[("7", 7), ("dex + brawl", 7), ("DEXTERITY+Brawl", 7), ("dex brawl", 7)],
        *[("perception+alertness-1", 4), ("per + alert − 1", 4), ("wits+primal-urge", 4)],
        *[("gnosis", 4), ("wp", 5), ("dex+sail", 6), ("wits + primal urge + 2", 6)],
    ],
)
def test_a_pool_by_name(mara, size, number):
    assert rolled(mara, Pool(size=size)) == (number, 6)


@pytest.mark.parametrize(
    "size, offered",
    [("dex+st", ["Strength", "Stamina", "Streetwise", "Stealth"]), ("dex+brwal", ["Brawl"])],
)
def test_an_unclear_name_is_a_question(mara, size, offered):
    assert mara.refused("?", Pool(size=size))[: len(offered)] == offered


@pytest.mark.parametrize(
    "fields, size, result",
    [
        ({"form": "crinos"}, "str", (6, 6)),
        ({"form": "crinos"}, "app+empathy", (2, 6)),
        ({"form": "glabro"}, "manip+empathy", (3, 6)),
        ({"form": "hispo"}, "per+alertness", (5, 5)),
        ({"form": "lupus"}, "per+alertness", (5, 4)),
        ({"lethal": 4}, "dex+brawl", (5, 6)),
        ({"lethal": 4}, "gnosis", (4, 6)),
        ({"rage_max": 7}, "cha+empathy", (3, 6)),
        ({"rage_max": 7}, "dex+brawl", (7, 6)),
        ({}, "dex+stealth", (4, 7)),
    ],
)
def test_form_wounds_rage_and_training_apply_themselves(mara, fields, size, result):
    assert rolled(mara.set(**fields), Pool(size=size)) == result


def test_a_specialty_is_offered_and_counts_the_same_dice(mara):
    mara.set(specialties={"dexterity": "Lithe"})
    assert mara.do(Pool(size="dex"), "10 10 7 2").outcome == "3 successes"
    assert mara.press("Specialty: Lithe").outcome == "5 successes"
    mara.do(Pool(size="wits"), "10 10")
    assert not mara.labels


def test_a_resisted_roll_is_won_by_the_margin(mara, jax):
    told = mara.do(
        Pool(size="cha+empathy", resist="willpower"), f"{dice(3, 5)} {dice(1, 3)}", at=jax
    )
    assert "Wins by 2" in told.text


def test_an_extended_roll_keeps_its_total_until_a_botch(mara):
    assert "3 of 6" in mara.do(Pool(size="dex", goal=6), dice(3, 4)).text
    assert "0 of 6" in mara.press("Roll again", "1 2 2 2").text
    assert "4 of 6" in mara.press("Roll again", dice(4, 4)).text
    assert "Done" in mara.do(Pool(size="dexterity", goal=6), dice(2, 4)).text
    assert not mara.labels


@pytest.mark.parametrize(
    "effect, size, result",
    [
        ("+2 strength", "str", (4, 6)),
        ("+1 dice brawl", "dex+brawl", (8, 6)),
        ("+1 dice brawl", "dex", (4, 6)),
        ("-1 difficulty perception", "per+alertness", (5, 5)),
        ("+1 dice, -2 difficulty social", "cha", (4, 4)),
    ],
)
def test_later_rolls_include_an_effect_until_it_ends(game, mara, effect, size, result):
    plain = rolled(mara, Pool(size=size))
    mara.do(AddPower(name="Boon", cost="1 rage + 1 willpower", effect=effect, lasts="2 rounds"))
    mara.do(Use(name="boon"))
    game.round()
    assert rolled(mara, Pool(size=size)) == result
    game.round()
    assert rolled(mara, Pool(size=size)) == plain
    assert (mara.sheet.rage, mara.sheet.willpower) == (4, 4)


def test_damage_soak_and_ignoring_wounds(mara, jax):
    mara.do(AddPower(name="Fury", effect="+2 damage, +1 soak, ignore wounds"))
    mara.set(lethal=5).do(Use(name="Fury"))
    mara.do(Attack(), dice(1, 7), at=jax)
    jax.press("Take it")
    mara.press("Roll damage", dice(0, 2 + 2))
    jax.do(Attack(), dice(1, 4), at=mara)
    mara.press("Take it")
    jax.press("Roll damage", dice(2, 2))
    assert "Soaks it all" in mara.press("Soak", dice(2, 2 + 1)).text


def test_one_use_pays_rolls_and_heals_another(mara, jax):
    touch = {"cost": "1 gnosis", "pool": "int + empathy", "effect": "heal 1 per success"}
    mara.do(AddPower(name="Mother’s Touch", **touch))
    mara.refused("no health damage", Use(name="mother's touch"), at=jax)
    mara.do(Use(name="mother's touch"), dice(3, 4), at=jax.set(aggravated=4))
    assert (jax.sheet.aggravated, mara.sheet.gnosis) == (1, 3)


@pytest.mark.parametrize("answer, pool", [("Accept", 3), ("Refuse", 5)])
def test_harm_to_another_players_character_asks_them(mara, jax, answer, pool):
    mara.do(AddPower(name="Glare", pool="cha", effect="-1 dice per success"))
    mara.do(Use(name="Glare"), dice(2, 3), at=jax)
    assert not jax.sheet.effects
    jax.press(answer)
    assert rolled(jax, Pool(size=5))[0] == pool


def test_a_cost_meets_the_same_limits_as_any_spend(game, mara):
    mara.do(AddPower(name="Sight", cost="1 gnosis", effect="+1 perception"))
    game.fight(mara, faces=5)
    mara.do(BurnRage(use="action"))
    mara.refused("spent Rage this round", Use(name="Sight"))
    game.round()
    mara.do(Use(name="Sight"))
    mara.refused("already under", Use(name="Sight"))
    game.passes("scene")
    assert not mara.sheet.effects


@pytest.mark.parametrize(
    "figures, why",
    [
        ({"cost": "1 blood"}, "cost"),
        ({"pool": "dex + flying"}, "no trait"),
        ({"effect": "grow wings"}, "effect"),
        ({"effect": "heal 1 per success"}, "needs a pool"),
        ({"lasts": "a while"}, "lasts"),
    ],
)
def test_a_slip_in_a_power_is_refused_when_it_is_typed(mara, figures, why):
    mara.refused(why, AddPower(name="Oops", **figures))


def test_naming_a_power_again_changes_only_what_is_given(mara):
    mara.do(AddPower(name="Howl", pool="cha", cost="1 rage"))
    mara.do(AddPower(name="howl", difficulty=8, cost="none"))
    (howl,) = mara.sheet.powers
    assert (howl.pool, howl.difficulty, howl.cost) == ("cha", 8, "")


def test_a_gm_imposes_and_ends_a_named_effect(mara):
    mara.do(SetState(impose="Blinded", effect="-2 dice"))
    assert rolled(mara, Pool(size="dex"))[0] == 2 and "Blinded" in mara.shown
    mara.do(SetState(clear="blinded"))
    assert rolled(mara, Pool(size="dex"))[0] == 4


@pytest.mark.parametrize(
    "auspice, rank, renown, enough",
    [
        ("ahroun", 1, (4, 1, 1), True),
        ("ahroun", 1, (9, 0, 9), False),
        ("ragabash", 1, (7, 0, 0), True),
        ("ragabash", 2, (4, 4, 4), False),
        ("theurge", 4, (4, 9, 10), True),
    ],
)
def test_an_award_says_when_renown_reaches_the_next_rank(game, auspice, rank, renown, enough):
    glory, honor, wisdom = renown
    garou = game.add("apocalypse", auspice=auspice, rank=rank)
    told = garou.do(Award(glory=glory, honor=honor, wisdom=wisdom, xp=3))
    assert (f"Renown for Rank {rank + 1}" in told.text, garou.sheet.xp) == (enough, 3)


def test_the_odds_of_a_named_pool_and_a_power(mara):
    mara.do(AddPower(name="Sniff", pool="per+alertness", difficulty=8))
    mara.set(form="lupus", lethal=2)
    assert mara.odds("power", power="Sniff") == mara.odds("pool", size=4)
    assert mara.odds("pool", size="per+alertness") == mara.odds("pool", size=4, difficulty=4)


def test_the_odds_of_an_attack(game):
    """One die to hit. One die of damage gets through half the time, unless one of soak stops it."""
    weak = game.add("apocalypse", dexterity=1, brawl=0, strength=1, stamina=1)
    forecast = RULEBOOK.forecasts_for(weak.sheet)["attack"]
    for opponent, expected in ((None, "0.2"), (weak.character, "0.1")):
        (chart,) = forecast.charts(Case(game.referee(), weak.character, opponent), forecast.query())
        assert chart.rows[0] == ("Hits", [Fraction(1, 2)]) and expected in chart.notes[0]


WORDS = [
    "dex",
    "brawl",
    "st",
    "+",
    "-",
    "1",
    "99999",
    " ",
    ",",
    "per success",
    "dice",
    "heal",
    "(",
    "é",
    "rage",
]


def test_any_text_is_read_or_refused(mara):
    chance, read = random.Random(0), 0
    for _ in range(4_000):
        text = "".join(chance.choices(WORDS, k=chance.randint(0, 6)))
        with suppress(Refusal):
            terms_in(text, mara.sheet)
            read += 1
        for figure in ("cost", "effect", "lasts", "difficulty", "resist", "limit"):
            with suppress(Refusal):
                check_power(Power.made({"name": "X", figure: text}), mara.sheet)
                read += 1
    assert read > 1_000


# The other systems


@pytest.mark.parametrize("system", ["dragonwarriors", "heroes"])
def test_a_companion_is_never_offered_a_rage(game, system):
    companion = game.add(system, berserker=False)
    companion.do(Wound(amount=1))
    companion.refused("not a berserker", Berserk())
    assert companion.labels == ["Join"]


@pytest.mark.parametrize("face, labels", [(1, []), (2, ["Apply 4"])])
def test_a_shield_turns_even_a_critical_hit_on_a_1(game, face, labels):
    knight = game.add("dragonwarriors", shield=True)
    game.add("dragonwarriors").do(Attack(), f"1 {face}", at=knight)
    assert knight.labels == labels


def test_split_defence_leaves_the_rest_facing_0_for_the_round(game):
    knight, *orcs = (game.add("dragonwarriors") for _ in range(5))
    game.fight(knight, foes=orcs)
    for orc, defence in zip(orcs, (8, 4, 2), strict=False):
        knight.do(Dodge(defence=defence), at=orc)
    knight.refused("at most 3", Dodge(defence=0), at=orcs[3])
    needs = [re.search(r"needs (\d+)", orc.do(Attack(), 20, at=knight).text)[1] for orc in orcs]
    assert needs == ["13", "17", "19", "21"]
    knight.refused("before anyone rolls", Dodge(defence=1), at=orcs[0])
    game.round()
    assert "needs 7" in orcs[3].do(Attack(), 20, at=knight).text


@pytest.mark.parametrize(
    "text, faces, outcome",
    [
        ("3d6 <= dx", "4 4 4", "Success"),
        ("DX", "4 4 5", "Failure"),
        ("4/iq+1", "1 2 3 4", "Success"),
        ("3d6<=en", "1 1 1", "Failure"),
    ],
)
def test_the_heroes_attribute_test(game, text, faces, outcome):
    hero = game.add("heroes")
    assert (
        hero.do(RULEBOOK.playable["heroes"].read_roll(hero.sheet, text), faces).outcome == outcome
    )


@pytest.mark.parametrize(
    "throw, theirs, left",
    [
        ("win", 9, (5, 8)),
        ("lose", 3, (4, 3)),
        ("tie", 4, (5, 3)),
        ("tie", 6, (4, 6)),
        ("tie", 5, (4, 4)),
    ],
)
def test_a_challenge_costs_its_loser_a_trait(game, throw, theirs, left):
    one, other = game.add("larp", social=5), game.add("larp", social=theirs)
    one.do(Challenge(traits="social"), throw, at=other)
    assert (one.sheet.social, other.sheet.social) == left


def test_willpower_refreshes_lost_traits(game):
    player = game.add("larp", mental=6)
    player.refused("lost no", Willpower(use="mental"))
    player.set(mental=1).do(Willpower(use="mental"))
    assert (player.sheet.mental, player.sheet.willpower) == (6, 2)


def test_an_extended_roll_is_the_same_in_either_order(game):
    mara = game.add("apocalypse", dexterity=1, brawl=1)
    mara.do(Pool(size="dex+brawl", goal=10), "8 8")
    assert "4 of 10" in mara.do(Pool(size="brawl+dex", goal=10), "8 8").text


def test_a_power_takes_no_price_that_could_buy_nothing(game):
    mara = game.add("apocalypse")
    mara.refused("cost:", AddPower(name="Drain", cost="2 essence"))
    mara.do(AddPower(name="Peer", cost="1 gnosis", pool="perception+occult-2"))
    mara.refused("no dice", Use(name="Peer"))


def test_a_power_that_is_accepted_late_runs_from_then(game):
    mara, jax = game.add("apocalypse"), game.add("apocalypse")
    game.fight(mara, jax, faces="5 5")
    mara.do(AddPower(name="Glare", effect="-2 dice", lasts="1 round"), gm=True)
    mara.do(Use(name="Glare"), at=jax)
    game.round()
    jax.press("Accept")
    assert "Glare" in jax.shown


def test_a_lost_challenge_is_retested_for_a_willpower(game):
    lia, kit = (game.add("larp", mental=5, mental_max=5) for _ in range(2))
    before = lia.sheet.willpower
    lia.do(Challenge(traits="mental"), "lose", at=kit)
    lia.do(Willpower(use="retest"), "win")
    assert (lia.sheet.mental, kit.sheet.mental, lia.sheet.willpower) == (5, 4, before - 1)
    assert not lia.labels + kit.labels


def test_defence_is_not_both_used_and_traded(game):
    ulf = game.add("dragonwarriors", defence=9, rank=3)
    first, second = game.add("dragonwarriors"), game.add("dragonwarriors")
    game.fight(ulf, foes=[first, second])
    ulf.do(Dodge(defence=5), at=first)
    ulf.do(Dodge(defence=4), at=second)
    ulf.do(Berserk(trade=3), "20")
    assert [ulf.sheet.defence_against(each.id) for each in (first, second)] == [5, 1]
    first.do(Attack(), "20", at=second)
    second.refused("has used their DEFENCE", Berserk(aggressive=2))
