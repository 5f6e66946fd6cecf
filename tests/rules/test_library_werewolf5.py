"""The 5th edition's library, and what each kind of effect does to its rolls."""

from fractions import Fraction

import pytest

from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.common.powers.checking import check_power
from bot.rules.dice.roller import Roller
from bot.rules.sheets.powers import Targets
from bot.rules.systems.werewolf5 import commands
from bot.rules.systems.werewolf5.library import built_in
from bot.rules.systems.werewolf5.weapons import weapons_of
from tests.support.commands import AddGear, AddPower, Attack, Frenzy, Pool, Use
from tests.support.game import Game, step_for

ENTRIES = list(built_in().values())


@pytest.fixture
def game():
    return Game(steps="auto")


@pytest.fixture
def kai(game):
    """Every Attribute is 2, and so are Brawl and Athletics. Health is 5 and Willpower 4."""
    return game.add("werewolf5", "Kai").set(glory=3, honor=2, wisdom=2, rage=1)


@pytest.fixture
def rival(game):
    return game.add("werewolf5", "Rival").set(rage=1)


def npc(player):
    player.game.cast[player.id] = player.character.replace(npc=True)
    return player


def under(player, effect, **figures):
    player.do(AddPower(name="Boon", effect=effect, targets="self", **figures))
    return player.do(Use(name="Boon"))


def use(player, name, faces="", at=None, **figures):
    player.do(AddPower(name=name, **figures))
    return player.do(Use(name=name), faces, at=at)


def test_it_has_every_gift_and_rite():
    kinds = [each.kind for each in ENTRIES]
    assert (kinds.count("gift"), kinds.count("rite")) == (127, 23)


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_every_entry_can_be_used_or_is_always_on(game, kai, rival, entry):
    check_power(entry, kai.sheet)
    assert entry.effect or entry.gm_part
    kai.set(rage=2, superficial=1).do(AddPower(name=entry.name))
    if entry.is_always_on:
        kai.refused("always on", Use(name=entry.name))
        return
    target = rival if entry.targets not in (Targets.SELF, Targets.ANYONE) else None
    action = Use(name=entry.name, difficulty=1 if entry.pool else None)
    step = step_for(kai.character, action, target and target.id)
    told = game.run([step], dice=Roller(lambda sides: 7, ""), gm=True)
    assert entry.name in told.text and entry.gm_part in told.text
    assert "cannot count" not in told.text and "keeps no" not in told.text
    assert kai.sheet.willpower_superficial == ("willpower" in entry.cost)


def test_razor_claws_add_half_of_glory_to_claws_alone(kai):
    use(kai.set(form="crinos"), "Razor Claws")
    one_success = "6 3 3 3 3 3 3 3"
    for weapon, damage in (("claw", 1 + 3 + 2), ("bite", 1 + 1)):
        kai.do(Attack(weapon=weapon, difficulty=1), one_success)
        assert f"{damage} damage" in kai.press("Keep").text


def test_mothers_touch_heals_a_level_for_each_success(kai, rival):
    use(kai, "Mother's Touch", "6 6 3 3 3", rival.set(superficial=3, aggravated=1))
    assert (rival.sheet.superficial, rival.sheet.aggravated) == (1, 1)


def test_a_bonus_for_the_next_roll_waits_for_one_that_it_fits(kai):
    use(kai, "Raging Strike", "9")
    for size, dice in (("wits", 2), ("str + brawl", 7), ("str + brawl", 4)):
        assert f"{dice} dice" in kai.do(Pool(size=size), "6 " * dice).text


def test_health_pays_for_rage(kai):
    use(kai, "Primal Anger", "6 6 3")
    assert (kai.sheet.aggravated, kai.sheet.rage) == (1, 3)
    kai.do(AddPower(name="Bleed", cost="4 aggravated"))
    kai.refused("Incapacitated", Use(name="Bleed"))


def test_a_bonus_is_claimed_on_the_same_dice_before_or_after_a_reroll(kai):
    kai.do(AddPower(name="Sense Danger"))
    kai.do(Pool(size="wits", difficulty=3), "3 7")
    assert "6✓ 4 · Rage dice 7✓" in kai.press("Sense Danger", "6 4").text
    assert kai.press("Reroll 2 failures", "8 3").outcome == "Win: 3 successes"
    kai.do(Pool(size="wits", difficulty=3), "3 7")
    kai.press("Reroll 1 failure", "8")
    assert kai.press("Sense Danger", "6 4").outcome == "Win: 3 successes"
    assert not kai.labels


def test_an_attack_asks_about_a_circumstance(kai):
    under(kai, "+2 damage punch against the wyrm")
    assert kai.refused("against the wyrm", Attack(difficulty=1)) == ["It counts", "Not here"]
    attack = commands.Attack(difficulty=1, holding={"against the wyrm": True})
    assert "5 damage" in kai.do(attack, "6 6 6 6").text


@pytest.mark.parametrize(
    "effect, theirs, wounds",
    [
        ("+1 damage natural attacks", "", (3, 0)),
        ("+1 damage claws", "", (2, 0)),
        ("punch deals aggravated", "", (1, 2)),
        ("punch deals silver, ignore armour", "", (0, 4)),
        ("punch deals silver, ignore armour", "+2 difficulty to be hit", (0, 2)),
    ],
)
def test_what_changes_a_blow(kai, rival, effect, theirs, wounds):
    rival.do(AddGear(name="Leather"))
    under(kai, effect)
    if theirs:
        under(rival, theirs)
    kai.do(Attack(), "6 6 6 6", at=rival)
    rival.press("Take it")
    while any(label.startswith("Apply") for label in rival.labels):
        rival.press("Apply")
    assert (rival.sheet.superficial, rival.sheet.aggravated) == wounds


def test_a_defence_knows_a_ranged_attack(kai, rival):
    use(kai.set(form="crinos"), "Thwarting the Arrow")
    rival.do(Attack(weapon="pistol"), "6 6", at=kai)
    assert "10 dice" in kai.press("Dodge", "6 " * 10).text
    rival.do(Attack(weapon="punch"), "6 6 6 6", at=kai)
    assert "8 dice" in kai.press("Dodge", "6 " * 8).text


def test_health_regeneration_and_a_given_weapon(game, kai):
    under(kai.set(superficial=3), "+2 health levels, regenerate 2, wield sword")
    game.round()
    assert (kai.sheet.boxes()[0].size, kai.sheet.superficial) == (7, 1)
    assert "sword" in weapons_of(kai.sheet)


def test_what_this_edition_never_rolls_is_admitted(kai):
    assert "cannot count" in under(kai, "double damage claws").text


def test_easier_rage_makes_the_frenzy_test_harder(kai):
    under(kai, "-2 difficulty rage, +1 dice rage, +3 dice all")
    assert "difficulty 4" in kai.do(Frenzy(), "6 6 6 6 3").text


def test_rage_and_willpower_are_given_and_taken(kai):
    under(kai.set(rage=4), "gain 2 rage, lose 2 willpower")
    assert (kai.sheet.rage, kai.sheet.willpower_superficial) == (5, 3)
    under(kai, "lose 2 rage, regain 2 willpower")
    assert (kai.sheet.rage, kai.sheet.willpower_superficial) == (3, 1)


def test_a_reroll_lands_on_those_of_a_group_that_it_now_beats(game, kai, rival):
    spirit = npc(game.add("werewolf5", "Bane", kind="spirit", spirit_power=3))
    extra = npc(game.add("extra", "Thug", attack=2))
    figures = {"resist": "resolve", "effect": "-1 dice per margin", "gm_part": "they cower"}
    kai.do(AddPower(name="Glare", pool="glory", targets="several", **figures))
    group = commands.Use(name="Glare", group=(npc(rival).id, spirit.id, extra.id))
    assert "Glare fails" in kai.do(group, "3 3 3  6 3  10 10 3  6 6").text
    assert "they cower" in kai.press("Reroll 3 failures", "6 6 6").text
    assert [each.sheet.bonus_to("dice") for each in (rival, spirit, extra)] == [-2, 0, -1]


def test_a_brutal_outcome_turned_to_harm_lands(game, kai):
    spirit = npc(game.add("werewolf5", "Bane", kind="spirit", spirit_power=2))
    kai.set(rage=2, willpower_superficial=4, resolve=1, glory=1, willpower=6)
    use(kai, "Drain Spirit", "9  1 1  6 3", spirit)
    kai.press("To harm")
    assert kai.sheet.willpower_superficial == 1


def test_a_targets_rage_stays_hidden_through_a_reroll(kai, rival):
    npc(rival).set(rage=3, form="crinos", frenzy=True)
    first = use(kai, "Calm the Furious Beast", "6 6 3 3", rival)
    assert kai.labels == ["Reroll failures (1 Willpower)"]
    second = kai.press("Reroll", "6 6")
    assert not rival.sheet.frenzy
    rolls = [event for event in (*first.events, *second.events) if event.roll]
    assert [event.audience for event in rolls] == [Audience.GMS] * 2


def test_the_odds_of_a_resisted_power(kai, rival):
    kai.do(AddPower(name="Glare", pool="1", resist="1"))
    with pytest.raises(Refusal, match="difficulty option"):
        kai.odds("power", rival, power="Glare")
    assert kai.odds("power", power="Glare", difficulty=1)[0]["Win"] == Fraction(1, 2)
