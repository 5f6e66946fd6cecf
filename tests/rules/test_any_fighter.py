"""What is announced on a fighter reaches its rolls, whatever kind of fighter it is."""

import pytest

from bot.rules.base.spans import Span
from bot.rules.catalog import RULEBOOK
from bot.rules.common.states import SetState
from bot.rules.dice.roller import Roller
from bot.rules.engine.play import Step
from bot.rules.sheets.effects import LASTING, Change, Effect
from tests.support.commands import AddPower, Attack, Heal, Learn, PlayCard, Pool, Use
from tests.support.game import step_for

OTHER_SYSTEMS = ["bluemountain", "larp", "heroes", "dragonwarriors"]


def dice_in(told):
    return len(told.rolls[0].faces)


def lows():
    return Roller(lambda _: 2)


def attack(attacker, target):
    return attacker.game.run([step_for(attacker.character, Attack(), target.id)], dice=lows())


@pytest.fixture
def mara(game):
    return game.add("apocalypse", "Mara", willpower=5)


@pytest.fixture
def hunter(game):
    return game.add("extra", "Hunter", attack=6, damage="3", health=9, soak=2, initiative=4)


def play(card, mara, target):
    mara.do(Learn(card=card))
    told = mara.do(PlayCard(name=card), at=target)
    return told.text + target.press("Apply").text


@pytest.mark.parametrize("victim", ["apocalypse", "werewolf5"])
def test_kneecapper_takes_a_die_from_an_extra_for_the_next_round_only(game, mara, hunter, victim):
    victim = game.add(victim)
    game.fight(mara, victim, foes=[hunter], dice=lows())
    assert "cannot count" not in play("Kneecapper", mara, hunter)
    assert "−1 die next round (Kneecapper)" in hunter.shown
    sizes = []
    for _ in range(3):
        sizes.append(dice_in(attack(hunter, victim)))
        game.round()
    assert sizes == [6, 5, 6]


def test_a_taunted_extra_rolls_a_die_fewer_to_attack_to_resist_and_in_a_bare_pool(
    game, mara, hunter
):
    game.fight(mara, foes=[hunter], dice=lows())
    mara.do(Attack(weapon="taunt"), "9 9", at=hunter)
    assert dice_in(attack(hunter, mara)) == 5
    resisted = game.run(
        [step_for(mara.character, Pool(size="dex + brawl"), hunter.id)], dice=lows()
    )
    assert len(resisted.rolls[1].faces) == 5
    bare = RULEBOOK.read_command(RULEBOOK.sheetless, "pool", {"size": "6"})
    assert dice_in(game.run([Step(who=hunter.id, action=bare)], dice=lows())) == 5


def test_a_power_changes_an_extras_difficulty_damage_soak_and_initiative(game, mara, hunter):
    game.house["initiative"] = "each_round"
    game.fight(mara, foes=[hunter], dice=lows())
    mara.do(AddPower(name="Hex", effect="+2 difficulty, -1 damage, -1 soak, -3 initiative"))
    assert "cannot count" not in mara.do(Use(name="Hex"), at=hunter, gm=True).text
    game.round("5 5")
    assert hunter.character.seat.initiative == 5 + 4 - 3
    assert hunter.do(Attack(), "8 7 7 7 7 7", at=mara).outcome == "1 success"
    assert dice_in(mara.press("Take it", "2 2")) == 3 - 1
    mara.do(Attack(), "9 2 2 2", at=hunter)
    assert len(mara.press("Roll damage", "9 9 2").rolls[1].faces) == 2 - 1


def test_a_card_reaches_a_fifth_edition_sheet_until_its_wound_is_healed(game, mara):
    kai = game.add("werewolf5")
    game.fight(mara, foes=[kai], dice=lows())
    play("Disembowelment", mara, kai)
    pool = step_for(kai.character, Pool(size="dex + brawl"))
    assert dice_in(game.run([pool], dice=lows())) == 2 + 2 - 1
    kai.do(Heal(amount=1))
    assert "until healed" in kai.shown
    kai.do(Heal(amount=1))
    assert dice_in(game.run([pool], dice=lows())) == 2 + 2


@pytest.mark.parametrize("system", OTHER_SYSTEMS)
def test_a_sheet_that_rolls_no_pools_shows_the_card_and_says_it_cannot_count_it(game, mara, system):
    target = game.add(system)
    game.fight(mara, foes=[target], dice=lows())
    mara.do(Learn(card="Kneecapper"))
    mara.do(PlayCard(name="Kneecapper"), at=target)
    told = target.press("Apply", "90" if system == "bluemountain" else "")
    assert "cannot count that" in told.text and "(Kneecapper)" in target.shown


@pytest.mark.parametrize("system", OTHER_SYSTEMS)
def test_an_extra_that_attacks_by_other_rules_says_that_its_lost_die_is_not_counted(
    game, mara, hunter, system
):
    target = game.add(system)
    game.fight(mara, target, foes=[hunter], dice=lows())
    mara.do(Attack(weapon="taunt"), "9 9", at=hunter)
    assert "cannot count Taunted" in attack(hunter, target).text


def test_a_change_to_a_trait_that_the_target_lacks_is_said_not_to_count(game, mara, hunter):
    mara.do(AddPower(name="Wither", effect="-2 appearance"))
    for target in (hunter, game.add("werewolf5")):
        assert "cannot count that" in mara.do(Use(name="Wither"), at=target, gm=True).text


def test_a_gm_can_give_an_extra_a_state_that_changes_its_dice(game, mara, hunter):
    game.fight(mara, foes=[hunter], dice=lows())
    hunter.do(SetState(impose="Dazzled", effect="-2 dice"), gm=True)
    assert dice_in(attack(hunter, mara)) == 4
    hunter.refused("no traits", SetState(impose="Weak", effect="-2 strength"), gm=True)


def blow(attacker, target):
    """Play a hit through to its damage, with any reroll declined."""
    face = {"werewolf5": 9, "apocalypse": 9}.get(attacker.character.sheet.system, 2)
    step = step_for(attacker.character, Attack(), target.id)
    return attacker.game.run([step], dice=Roller(lambda sides: min(face, sides))).text


@pytest.mark.parametrize("system", ["werewolf5", "dragonwarriors", "heroes"])
def test_a_blow_across_games_says_that_the_targets_defences_are_not_counted(game, mara, system):
    attacker, packmate = game.add(system), game.add("apocalypse", "Rolf")
    game.fight(attacker, mara, packmate, dice=lows())
    assert "read no defence or armour" in blow(attacker, mara)
    assert "read no defence" not in blow(packmate, mara)


def test_an_extras_soak_is_said_not_to_count_in_a_game_that_has_none(game, mara, hunter):
    knight = game.add("dragonwarriors")
    game.fight(knight, mara, foes=[hunter], dice=lows())
    hunter.do(SetState(impose="Tough", effect="+2 soak"), gm=True)
    assert "cannot count a bonus to soak" in blow(knight, hunter)
    assert "cannot count" not in blow(mara, hunter)


def test_an_opposed_attack_says_that_it_has_no_difficulty_to_change(game, hunter):
    garou = game.add("werewolf5")
    game.fight(garou, foes=[hunter], dice=lows())
    for fighter, foe in ((garou, hunter), (hunter, garou)):
        fighter.do(SetState(impose="Dazzled", effect="+1 difficulty"), gm=True)
        assert "no difficulty for Dazzled" in attack(fighter, foe).text


def test_an_effect_that_takes_health_levels_leaves_an_extra_one():
    withering = (Change(what="health", amount=-5),)
    effect = Effect.named("Wither", LASTING[Span.SCENE], changes=withering)
    thug = RULEBOOK.extras.sheet(health=3, effects=(effect,))
    assert (thug.standing, thug.health_left().current) == (True, 1)
    assert not thug.replace(taken=1).standing
