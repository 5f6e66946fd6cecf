"""What nights and sessions heal and restore, in each system."""

import random
from contextlib import suppress

import pytest

from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.catalog import RULEBOOK
from bot.rules.common.combat import Leave
from bot.rules.engine.events import EventKind
from bot.rules.engine.play import Referee, Step
from bot.rules.engine.situation import Clock, TimePasses
from bot.rules.sheets.effects import LASTING, UNTIL_HEALED, Change, Effect
from bot.rules.systems.apocalypse.commands import Heal, Wound
from tests.rules.test_properties import any_step, fair
from tests.support.characters import OPTIONS
from tests.support.game import Game


def nights(game, days=1, span=Span.NIGHT):
    return game.run([Step(who=id, action=TimePasses(span=span, days=days)) for id in game.cast])


def wounds(player):
    return player.sheet.bashing, player.sheet.lethal, player.sheet.aggravated


def effect(what, timer=LASTING[Span.SESSION], amount=0, **rest):
    return Effect.named("Hex", timer, changes=(Change(what=what, amount=amount),), **rest)


@pytest.mark.parametrize(
    ("breed", "form"), [("metis", "crinos"), ("metis", "homid"), ("homid", "glabro")]
)
def test_a_regenerating_form_heals_all_but_aggravated_and_one_of_that_a_day(game, breed, form):
    garou = game.add("apocalypse", breed=breed, form=form, bashing=1, lethal=2, aggravated=4)
    told = nights(game)
    assert wounds(garou) == (0, 0, 3) and garou.sheet.form == form
    assert [(e.kind, e.amount) for e in told.events] == [
        (EventKind.HEALING, 4),
        (EventKind.RISES, None),
    ]
    nights(game, 2)
    assert wounds(garou) == (0, 0, 1)


@pytest.mark.parametrize("breed", ["homid", "lupus"])
def test_a_garou_in_breed_form_shifts_to_heal_and_shifts_back(game, breed):
    garou = game.add("apocalypse", breed=breed, lethal=4, aggravated=2)
    assert "Shifts to heal" in nights(game).text
    assert wounds(garou) == (0, 0, 1) and (garou.sheet.form, garou.sheet.rage) == (breed, 5)


def test_the_unconscious_in_breed_form_heal_three_levels_a_day_until_they_wake(game):
    mara = game.add("apocalypse", lethal=11)
    assert "shifts" not in nights(game).text and wounds(mara) == (0, 8, 0)
    assert "Wakes" in nights(game).text and wounds(mara) == (0, 0, 0)


def test_a_night_gives_one_willpower_and_no_rage_or_gnosis(game):
    mara = game.add("apocalypse", willpower=5).set(willpower=0, rage=0, gnosis=0)
    nights(game, 3)
    assert (mara.sheet.willpower, mara.sheet.rage, mara.sheet.gnosis) == (3, 0, 0)
    assert "Regains 2 Willpower" in nights(game, 3).text
    assert not nights(game).events


@pytest.mark.parametrize("kind", ["human", "kinfolk", "animal", "fomor"])
def test_anyone_else_heals_by_the_human_chart(game, kind):
    hurt = game.add("apocalypse", kind=kind, lethal=6, aggravated=1)
    for level, days in enumerate([150, 90, 60, 30, 7, 3, 1]):
        if days > 1:
            assert "Next level heals in 1 day." in nights(game, days - 1).text
        assert hurt.sheet.damage == 7 - level
        nights(game)
        assert wounds(hurt) == (0, max(0, 5 - level), int(level < 6))
    assert not hurt.sheet.days_mending


def test_a_humans_bashing_goes_overnight_and_does_not_slow_the_rest(game):
    kin = game.add("apocalypse", kind="kinfolk", bashing=6, lethal=1)
    nights(game)
    assert wounds(kin) == (0, 0, 0)


def test_a_new_wound_starts_the_count_again_and_other_healing_banks_no_days(game):
    kin = game.add("apocalypse", kind="kinfolk", lethal=4, stamina=5)
    nights(game, 29)
    kin.do(Wound(amount=1))
    assert "in 59 days" in nights(game).text
    nights(game, 50)
    kin.do(Heal(amount=2))
    nights(game)
    assert kin.sheet.lethal == 2


def test_a_power_that_regenerates_works_over_a_night(game):
    fomor = game.add("apocalypse", kind="fomor", lethal=4, aggravated=2)
    human = game.add("werewolf5", kind="human", superficial=3, aggravated=1)
    for each in (fomor, human):
        each.set(effects=[effect("regenerate", amount=1)])
    nights(game)
    assert wounds(fomor) == (0, 0, 1)
    assert (human.sheet.superficial, human.sheet.aggravated) == (0, 1)


def test_a_spirit_regains_its_essence_unless_it_has_none(game):
    weak = game.add("apocalypse", kind="spirit", health_levels=20, aggravated=19)
    gone = game.add("apocalypse", kind="spirit", health_levels=20, aggravated=20)
    nights(game)
    assert (weak.sheet.damage, gone.sheet.damage) == (0, 20)


def test_what_lasts_until_healed_ends_with_its_wound_or_else_with_all_of_them(game):
    lame = effect("dice", UNTIL_HEALED, -1, wound="aggravated", healed_at=1)
    dazed = effect("difficulty", UNTIL_HEALED, 1)
    mara = game.add("apocalypse", aggravated=3, effects=[lame, dazed])
    for left in ((lame, dazed), (dazed,), ()):
        nights(game)
        assert mara.sheet.effects == left


def test_whoever_cannot_heal_does_not_until_that_ends(game):
    mara = game.add("apocalypse", lethal=3, effects=[effect("cannot heal")]).set(willpower=1)
    lia = game.add("werewolf5", health=4, aggravated=4, effects=[effect("cannot heal")])
    assert nights(game, 30).text.count("Cannot heal") == 2
    assert (mara.sheet.lethal, mara.sheet.willpower, lia.sheet.aggravated) == (3, 3, 4)
    nights(game, span=Span.SESSION)
    assert (mara.sheet.lethal, lia.sheet.aggravated) == (0, 3)


def test_a_fighter_gets_no_rest_until_they_leave_the_combat(game):
    mara = game.add("apocalypse", breed="metis", lethal=3).set(willpower=1)
    lia = game.add("werewolf5", health=4, aggravated=4)
    game.fight(mara, lia, faces="5")
    assert nights(game, 7).text.count("Still in a combat") == 2
    assert (mara.sheet.lethal, mara.sheet.willpower, lia.sheet.aggravated) == (3, 1, 4)
    mara.do(Leave())
    nights(game)
    assert (mara.sheet.lethal, mara.sheet.willpower) == (0, 2)


def test_the_dead_stay_dead_and_are_not_reported_on(game):
    lia = game.add("werewolf5", health=4, aggravated=4, willpower_superficial=2, dead=True)
    bran = game.add("dragonwarriors").set(hp=-5, dead=True)
    before = lia.sheet, bran.sheet
    assert not nights(game, 366, Span.SESSION).events
    assert (lia.sheet, bran.sheet) == before


def test_rest_in_the_fifth_edition_only_brings_a_garou_round(game):
    lia = game.add("werewolf5", health=5, aggravated=5, willpower_superficial=1)
    assert "/burnrage" in nights(game, 30).text
    assert (lia.sheet.aggravated, lia.sheet.willpower_superficial) == (4, 1)


def test_a_crinos_form_that_lapses_can_leave_a_garou_to_be_brought_round(game):
    lia = game.add("werewolf5", health=5, form="crinos", aggravated=7)
    nights(game, 7)
    assert (lia.sheet.form, lia.sheet.aggravated, lia.labels) == ("homid", 4, [])


def test_a_session_heals_once_however_many_nights_it_takes(game):
    kin = game.add("werewolf5", kind="human", stamina=2, composure=1, resolve=2)
    kin.set(superficial=5, willpower_superficial=3)
    told = nights(game, 7, Span.SESSION)
    assert (kin.sheet.superficial, kin.sheet.willpower_superficial) == (3, 1)
    assert "2 Superficial Willpower" in told.text and "2 Superficial damage" in told.text


def test_a_larp_session_says_what_it_restored(game):
    moth = game.add("larp").set(physical=2, physical_max=5, urge_used=1)
    assert not nights(game, 7).events
    told = nights(game, span=Span.SESSION).text
    assert "3 Physical" in told and "Primal Urge restored" in told
    assert (moth.sheet.physical, moth.sheet.social, moth.sheet.urge_used) == (5, None, 0)


HURT = {
    "bluemountain": {"hp": 3, "hp_max": 20},
    "larp": {"damage": 3},
    "heroes": {"en": 0},
    "dragonwarriors": {"hp": 3},
    "apocalypse": {"lethal": 3, "willpower": 1},
    "werewolf5": {"superficial": 2, "willpower_superficial": 2},
}


@pytest.mark.parametrize("system", ["bluemountain", "larp", "heroes", "dragonwarriors"])
def test_a_game_whose_text_has_no_healing_gets_none_and_is_told_so(game, system):
    player = game.add(system)
    assert not nights(game, 7).events
    before = player.set(**HURT[system]).sheet
    assert "/heal" in nights(game, 7).text and player.sheet == before
    assert not game.passes("scene").events


@pytest.mark.parametrize("system", OPTIONS)
def test_only_the_gms_hear_of_an_npcs_recovery(game, system):
    npc = game.add(system).set(**HURT[system], own_pools={"Luck": 3}, own_pools_spent={"Luck": 1})
    game.cast[npc.id] = npc.character.replace(npc=True)
    assert {e.audience for e in nights(game, 7, Span.SESSION).events} == {Audience.GMS}


def wounded_at_random(chance, system):
    game, n = Game(), chance.randint
    lasts = chance.choice([LASTING[Span.SCENE], LASTING[Span.NIGHT], LASTING[Span.SESSION]])
    effects = [
        effect(chance.choice(["cannot heal", "regenerate", "health"]), lasts, n(1, 3)),
        effect("dice", UNTIL_HEALED, -1, wound=chance.choice(["", "aggravated"])),
    ]
    garou, forms = chance.random() < 0.5, ["homid", "glabro", "crinos", "lupus"]
    if system == "apocalypse":
        kind = "garou" if garou else chance.choice(["human", "fomor", "spirit"])
        player = game.add(system, kind=kind, breed=chance.choice(["homid", "metis", "lupus"]))
        player.set(bashing=n(0, 3), lethal=n(0, 9), aggravated=n(0, 6), days_mending=n(0, 9))
        player.set(willpower=n(1, 3), health_levels=n(3, 12))
    elif system == "werewolf5":
        player = game.add(system, kind="garou" if garou else "human", health=n(3, 6))
    else:
        player, garou = game.add(system).set(**HURT[system]), False
    player.set(effects=[each for each in effects if chance.random() < 0.4])
    if garou:
        player.set(form=chance.choice(forms))
    if system == "werewolf5":
        size = player.sheet.boxes()[0].size
        worst = chance.choice([size, n(0, size)])
        player.set(aggravated=worst, superficial=n(0, size - worst))
    return player.character


def played_at_random(chance, system):
    game = Game()
    player = game.add(system)
    if chance.random() < 0.3:
        game.fight(player, dice=fair(chance))
    for _ in range(12):
        with suppress(Refusal):
            game.run([any_step(chance, player.character, game.cast)], gm=True, dice=fair(chance))
    return player.character


def after(character, *passages):
    game = Game()
    game.cast = {character.id: character}
    for days in passages:
        nights(game, days)
    return game.cast[character.id]


def lazily(character, days):
    now = Game().referee().now.replace(clock=Clock(night=1, day=days))
    return Referee(RULEBOOK, now).caught_up(character)


def standing(character):
    return character.sheet, character.marks, [(p.kind, p.owed) for p in character.prompts]


@pytest.mark.parametrize("system", OPTIONS)
def test_nights_come_to_the_same_singly_or_together_or_caught_up_on(system):
    chance = random.Random(system)
    played = [played_at_random(chance, system) for _ in range(25)]
    heals = system in ("apocalypse", "werewolf5")
    wounded = [wounded_at_random(chance, system) for _ in range(150 if heals else 10)]
    for character in (*played, *wounded):
        days = chance.choice([2, 3, 7, 7, 12])
        singly = standing(after(character, *[1] * days))
        assert standing(after(character, days)) == singly
        assert standing(lazily(character, days)) == singly
        first, second = chance.randint(1, 200), chance.randint(1, 200)
        assert standing(after(character, first, second)) == standing(
            lazily(character, first + second)
        )


@pytest.mark.parametrize("system", OPTIONS)
def test_catching_up_does_not_count_out_the_nights(system):
    character = wounded_at_random(random.Random(system), system)
    assert standing(lazily(character, 10**12)) == standing(lazily(character, 5_000))
