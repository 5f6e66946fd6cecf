"""In a resisted roll the most successes win, and a tie goes to the one who acts."""

import pytest

from bot.rules.systems.werewolf5.commands import Pool
from tests.support.game import Game

STARE = Pool(size="resolve + wits")


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def mara(game):
    return game.add("werewolf5", resolve=2, wits=1, composure=1, rage=0)


@pytest.fixture
def rolf(game):
    return game.add("werewolf5", resolve=1, wits=1, composure=3, rage=0)


def verdict(told):
    return [event.text for event in told.events if event.concludes][-1]


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ("6 7 8 6 2", "Wins by 2"),
        ("6 2 2 6 2", "Wins on a tie"),
        ("6 2 2 6 7", "Loses by 1"),
        ("2 2 2 2 2", "Neither succeeds"),
        ("10 10 2 6 2", "A critical win by 3"),
    ],
)
def test_both_sides_roll_the_same_traits(mara, rolf, faces, expected):
    assert verdict(mara.do(STARE, faces, at=rolf)) == expected


def test_a_reroll_is_set_against_the_same_resistance(mara, rolf):
    told = mara.do(STARE.replace(resist="composure"), "6 2 2 6 7 2", at=rolf)
    assert verdict(told) == "Loses by 1"
    assert verdict(mara.press("Reroll 2 failures", "8 9")) == "Wins by 1"


def test_an_extra_resists_with_its_one_pool(game, mara):
    guard = game.add("extra", attack=2)
    assert verdict(mara.do(STARE, "6 7 2 6 2", at=guard)) == "Wins by 1"


def test_what_cannot_be_resisted_is_refused(game, mara, rolf):
    mara.refused("Name who resists", STARE.replace(resist="wits"))
    mara.refused("Leave difficulty out", STARE.replace(difficulty=3), at=rolf)
    mara.refused("has no such pool", STARE, at=game.add("heroes"))
