"""Meditation is Wits + Enigmas at difficulty 8, for a point a success and an hour a point."""

import pytest

from bot.rules.engine.situation import Clock
from bot.rules.systems.apocalypse.commands import Gnosis
from tests.support.game import Game

MEDITATE = Gnosis(use="meditate")


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def mara(game):
    return game.add("apocalypse", wits=2, gnosis=6).set(gnosis=0, enigmas=2)


@pytest.mark.parametrize(
    ("action", "faces", "gained"),
    [
        (MEDITATE, "8 9 10 7", 3),
        (MEDITATE, "7 7 1 2", 0),
        (MEDITATE.replace(hours=2), "8 9 10 7", 2),
        (Gnosis(use="regain", source="meditation"), "8 2 3 7", 1),
    ],
)
def test_each_success_gives_a_point_up_to_the_hours_spent(mara, action, faces, gained):
    mara.do(action, faces)
    assert mara.sheet.gnosis == gained


def test_it_is_once_a_day_and_harder_for_each_earlier_day_that_week(game, mara):
    for day, gained in ((0, 3), (1, 2), (6, 1), (8, 2), (20, 3)):
        game.clock = Clock(day=day)
        mara.set(gnosis=0).do(MEDITATE, "8 9 10 2")
        assert mara.sheet.gnosis == gained, day
        mara.refused("has meditated today", MEDITATE)


def test_it_needs_calm_and_something_to_regain(game, mara):
    mara.set(gnosis=6).refused("already full", MEDITATE)
    mara.set(gnosis=0).refused("Only meditation takes hours", Gnosis(use="regain", hours=2))
    game.fight(mara, faces="5")
    mara.refused("cannot meditate in a combat", MEDITATE)
