"""What experience buys, and how Renown grows. The figures are the two editions' own."""

import pytest

from bot.rules.base.errors import Question, Refusal
from bot.rules.catalog import RULEBOOK
from bot.rules.common.advancement import SpendXp, suggest_purchases
from bot.rules.common.awards import Award
from bot.rules.common.belongings import AddPower
from bot.rules.engine.events import EventKind
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.library import learners
from bot.rules.systems.garou.nature import TRIBES


def answer(player, action, label):
    with pytest.raises(Question) as asked:
        player.do(action)
    return next(each.action for each in asked.value.buttons if each.label == label)


def quote(player, trait, *answers, **options):
    action = SpendXp(trait=trait, **options)
    for label in (*answers, "Confirm"):
        action = answer(player, action, label)
    return action


def buy(player, trait, *answers, **options):
    """Buy something, and return what it cost."""
    had = player.sheet.xp
    (event,) = player.do(quote(player, trait, *answers, **options)).events
    assert (event.kind, event.amount) == (EventKind.XP_SPENT, had - player.sheet.xp)
    return event.amount


def powers(player):
    return {each.name: (each.kind, each.level) for each in player.sheet.known_powers}


@pytest.fixture
def mara(game):
    return game.add("apocalypse", tribe="Get of Fenris", gnosis=3, willpower=4, xp=100)


@pytest.fixture
def kai(game):
    return game.add("werewolf5", tribe="Black Fury", glory=2, honor=1, xp=100)


@pytest.mark.parametrize(
    "trait, field, rating, xp",
    [
        ("Strength", "strength", 3, 2 * 4),
        (" DEX ", "dexterity", 3, 2 * 4),
        ("Brawl: 2 → 3, 4 XP", "brawl", 3, 2 * 2),
        ("primal-urge", "primal_urge", 1, 3),
        ("gnosis", "gnosis_max", 4, 3 * 2),
        ("Permanent Rage", "rage_max", 6, 5),
        ("wp", "willpower_max", 5, 4),
    ],
)
def test_an_apocalypse_dot_costs_a_multiple_of_the_current_rating(mara, trait, field, rating, xp):
    assert (buy(mara, trait), getattr(mara.sheet, field)) == (xp, rating)


@pytest.mark.parametrize(
    "trait, rating, xp",
    [("wits", 3, 3 * 5), ("brawl", 3, 3 * 3), ("occult", 1, 3), ("honor", 2, 2 * 5)],
)
def test_a_5th_edition_dot_costs_a_multiple_of_the_new_rating(kai, trait, rating, xp):
    assert (buy(kai, trait), getattr(kai.sheet, trait)) == (xp, rating)


def test_several_dots_cost_each_in_turn(mara, kai):
    assert buy(mara, "occult", rating=3) == 3 + 2 + 4
    assert buy(kai, "occult", rating=3) == 3 + 6 + 9


def test_a_form_changes_no_price_and_a_new_point_comes_unspent(mara):
    mara.set(form="crinos", willpower=1)
    assert (buy(mara, "strength"), buy(mara, "willpower")) == (8, 4)
    assert (mara.sheet.willpower, mara.sheet.willpower_max) == (2, 5)


@pytest.mark.parametrize(
    "why, options",
    [
        ("no higher than 5", {"trait": "strength", "rating": 6}),
        ("no higher than 10", {"trait": "rage", "rating": 11}),
        ("2 already", {"trait": "brawl", "rating": 2}),
        ("not bought", {"trait": "glory", "price": 1}),
        ("not bought", {"trait": "rank", "price": 1}),
        ("cannot raise", {"trait": "xp", "price": 1}),
        ("cannot raise", {"trait": "temporary glory", "price": 1}),
        ("no listed price", {"trait": "allies"}),
        ("Check the spelling", {"trait": "Zork"}),
        ("costs 101 XP", {"trait": "allies", "price": 101}),
        ("at least one dot", {"trait": "law", "specialty": "Litany", "price": 1}),
        ("Leave rating out", {"trait": "Razor Claws", "rating": 2}),
    ],
)
def test_what_cannot_be_bought_is_refused(mara, why, options):
    assert mara.refused(why, SpendXp(**options)) == []


def test_a_gift_costs_more_from_outside_breed_auspice_and_tribe(mara):
    assert buy(mara, "falling touch") == buy(mara, "Master of Fire") == 3  # Ahroun, and Homid
    assert buy(mara, "Visage of Fenris") == 3
    assert buy(mara, "mothers touch") == 5
    assert powers(mara)["Mother's Touch"] == (PowerKind.GIFT, 1)
    mara.refused("already", SpendXp(trait="Falling Touch"))


def test_a_gift_needs_its_rank_whatever_the_price(mara):
    mara.refused("needs Rank 2", SpendXp(trait="Spirit of the Fray", price=50))
    assert buy(mara.set(rank=2), "Spirit of the Fray") == 2 * 3
    unlisted = SpendXp(trait="Stoking Fury", rating=4, price=12, as_power=PowerKind.GIFT)
    mara.refused("needs Rank 4", unlisted)


def test_an_apocalypse_rite_needs_rituals_and_a_named_price(mara):
    mara.refused("needs Rituals 1", SpendXp(trait="Rite of Cleansing", price=2))
    mara.set(rituals=1).refused("no listed price", SpendXp(trait="Rite of Cleansing"))
    assert buy(mara, "Rite of Cleansing", price=2) == 2


def test_a_5th_edition_gift_costs_twice_the_new_total_of_gifts(kai):
    assert buy(kai, "Rite of Binding") == 5
    assert [buy(kai, gift) for gift in ("Catfeet", "Eyes of the Owl")] == [2, 4]
    assert buy(kai, "Moon Song", "A new Gift") == 6


def test_a_5th_edition_gift_needs_the_renown_of_whoever_teaches_it(game):
    gift = SpendXp(trait="Animal Magnetism")  # Galliards learn it at 2, and Glass Walkers at 3.
    galliard = game.add("werewolf5", auspice="galliard", glory=2, xp=9)
    walker = game.add("werewolf5", tribe="Glass Walker", glory=2, xp=9)
    outsider = game.add("werewolf5", glory=3, xp=9)
    walker.refused("needs 3 Renown", gift)
    walker.set(honor=1, disgrace="honor").refused("needs 3 Renown", gift)
    outsider.refused("no listed price", gift)
    assert buy(galliard, gift.trait) == buy(walker.set(disgrace=None), gift.trait) == 2


def test_a_tribe_is_the_same_in_the_singular():
    assert learners("The Black Fury; child of gaia") == learners("Black Furies 3; Children of Gaia")
    assert len(learners(";".join(TRIBES))) == 13


def test_5th_edition_specialties_and_advantages_cost_three(kai):
    assert [buy(kai, "brawl", specialty=each) for each in ("Claws", "Holds")] == [3, 3]
    assert (kai.sheet.brawl, kai.sheet.specialties) == (2, {"brawl": "Claws, Holds"})
    kai.refused("already", SpendXp(trait="brawl", specialty="claws"))
    kai.refused("Only a Skill", SpendXp(trait="wits", specialty="Ambushes"))
    assert buy(kai, "safe house", "A new Advantage", rating=2) == 6
    assert buy(kai, "Safe House") == 3
    assert powers(kai) == {"Safe House": (PowerKind.ADVANTAGE, 3)}
    kai.refused("no figure of its own", SpendXp(trait="willpower", price=1))
    kai.set(willpower=6).refused("Composure or Resolve", SpendXp(trait="willpower", price=1))


@pytest.mark.parametrize(
    "system, trait, field, rating",
    [
        ("bluemountain", "wp", "willpower", 25),
        ("larp", "gnosis", "gnosis_max", 4),
        ("heroes", "ST", "st_max", 11),
        ("dragonwarriors", "attack", "attack", 23),
    ],
)
def test_in_other_systems_the_player_names_the_price(game, system, trait, field, rating):
    hero = game.add(system, xp=500)
    hero.refused("no listed price", SpendXp(trait=trait))
    assert buy(hero, trait, price=200, rating=rating) == 200
    assert buy(hero, "falconry", "A new trait", price=30, rating=4) == 30
    assert buy(hero, "Falconry", price=7) == 7
    assert (getattr(hero.sheet, field), hero.sheet.own_traits) == (rating, {"Falconry": 5})


def test_a_pool_of_ones_own_can_grow(mara):
    assert buy(mara.set(own_pools={"Luck": 3}), "luck", price=2) == 2
    assert mara.sheet.own_pools == {"Luck": 4}


def test_a_price_other_than_the_usual_is_said_openly(mara):
    assert "usual price is 8" in mara.do(quote(mara, "strength", price=1)).outcome


def test_a_slip_or_a_shared_name_is_asked_about(mara):
    assert buy(mara, "strenght", "Strength") == 8
    assert buy(mara, "Razr Claws", "Razor Claws (Gift)") == 3
    mara.set(own_traits={"Inspiration": 1})
    assert buy(mara, "Inspiration", "Inspiration (Gift)") == 3


def test_a_confirmed_spend_never_pays_twice_or_more(mara, kai):
    dot = quote(mara, "strength")
    mara.do(dot)
    mara.refused("has changed", dot)
    gift = quote(kai, "Catfeet")
    kai.do(AddPower(name="Eyes of the Owl"))
    kai.refused("now costs 4 XP, and 2 was agreed", gift)
    assert (mara.sheet.xp, kai.sheet.xp) == (92, 100)


@pytest.mark.parametrize("system", RULEBOOK.playable)
def test_whatever_is_offered_can_be_bought_for_the_price_shown(game, system):
    hero = game.add(system, xp=999)
    start, ctx = hero.character, game.referee().context_for(hero.character)
    offers = suggest_purchases(ctx, "")
    assert offers
    for name, label in offers.items():
        game.cast[hero.id] = start
        named = label.endswith("name the price")
        which = [name] if name == "Empathy" else []  # It is a Gift too.
        paid = buy(hero, name, *which, price=1 if named else None)
        assert named or label.endswith(f", {paid} XP")
        assert hero.sheet.replace(xp=999) != start.sheet


def test_an_extra_has_no_experience(game):
    with pytest.raises(Refusal, match="no XP"):
        game.add("extra").do(SpendXp(trait="hp", price=1))


@pytest.mark.parametrize(
    "start, amount, end",
    [
        ((2, 3), 2, (2, 5)),
        ((2, 3), -3, (2, 0)),
        ((2, 3), -4, (1, 9)),
        ((1, 0), -10, (0, 0)),
        ((0, 2), -5, (0, 0)),
    ],
)
def test_a_loss_beyond_temporary_renown_breaks_a_permanent_point(mara, start, amount, end):
    mara.set(honor=start[0], temporary_honor=start[1])
    told = mara.do(Award(honor=amount, temporary=True), gm=True)
    assert (mara.sheet.honor, mara.sheet.temporary_honor) == end
    broken = [event.amount for event in told.events if event.kind is EventKind.RENOWN]
    assert sum(broken) == end[0] - start[0]


def test_ten_temporary_become_one_permanent_and_that_can_earn_a_rank(mara):
    mara.set(glory=3, honor=1, wisdom=1, temporary_glory=8, temporary_honor=9)
    mara.do(Award(glory=1, temporary=True), gm=True)
    assert mara.labels == []
    told = mara.do(Award(glory=3, honor=1, temporary=True), gm=True)
    assert "enough for Rank 2" in told.text  # An Ahroun needs 4, 1 and 1.
    mara.game.passes("session")
    rite = mara.press("Rite of Accomplishment: Glory", gm=True)
    assert (rite.events[0].kind, mara.sheet.glory, mara.sheet.temporary_glory) == ("renown", 4, 2)
    assert mara.labels == ["Rite of Accomplishment: Honor", "Grant Rank 2"]
    assert (mara.press("Grant", gm=True).events[0].kind, mara.sheet.rank) == (EventKind.RANK, 2)
    mara.do(Award(honor=-1, temporary=True), gm=True)
    assert mara.labels == []


def test_there_is_no_rite_past_ten_permanent(mara):
    mara.set(glory=10, temporary_glory=9).do(Award(glory=1, temporary=True), gm=True)
    assert (mara.sheet.temporary_glory, mara.labels) == (10, [])


def test_the_5th_edition_has_no_temporary_renown(kai):
    kai.do(Award(glory=1, temporary=True), gm=True)
    assert kai.sheet.glory == 3
