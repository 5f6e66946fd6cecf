"""Every Gift in the Apocalypse library can be put on a sheet and played."""

import csv
from importlib.resources import files

import pytest

from bot.rules.common.powers.checking import check_power
from bot.rules.dice.roller import Roller
from bot.rules.sheets.powers import Entry, Targets, library_key
from bot.rules.systems.apocalypse.commands import Use
from bot.rules.systems.apocalypse.traits import ABILITIES
from tests.support.game import step_for

FILE = files("bot.rules.systems.apocalypse") / "library" / "gifts.csv"
ROWS = csv.DictReader(FILE.read_text("utf-8").splitlines())
GIFTS = [Entry.made({column: cell for column, cell in row.items() if cell}) for row in ROWS]
UNAIMED = (Targets.SELF, Targets.PACK)
every_gift = pytest.mark.parametrize("gift", GIFTS, ids=lambda gift: gift.name)


def garou(game, *powers, **fields):
    trained = {name: 2 for group in ABILITIES.values() for name in group}
    player = game.add("apocalypse", rage=5, gnosis=5, willpower=5, **trained, **fields)
    return player.set(powers=[{"name": name} for name in powers])


def test_each_gift_is_listed_once_and_in_order():
    assert len({library_key(gift.name) for gift in GIFTS}) == len(GIFTS) == 238
    assert sorted(GIFTS, key=lambda gift: (gift.level, gift.name.lower())) == GIFTS


@every_gift
def test_a_gift_fits_a_garou_and_says_what_it_does(game, gift):
    check_power(gift, garou(game).sheet)
    assert gift.effect or gift.gm_part
    assert bool(gift.pool) == bool(gift.difficulty)
    assert len(gift.gm_part) < 120
    assert not gift.gm_part.endswith(".")


@every_gift
def test_a_gift_is_always_on_or_is_paid_for_and_rolled(game, gift):
    user, other = garou(game, gift.name, bashing=1), garou(game, bashing=1)
    if gift.is_always_on:
        user.refused("is always on", Use(name=gift.name))
        return
    asks = gift.plan.difficulty and gift.plan.difficulty.choices is not None
    action = Use(name=gift.name, difficulty=6 if asks else None)
    step = step_for(user.character, action, None if gift.targets in UNAIMED else other.id)
    told = game.run([step], gm=True, dice=Roller(lambda sides: sides))

    assert bool(told.rolls) == bool(gift.pool or gift.resist)
    assert gift.gm_part in told.text
    for pool in ("rage", "gnosis", "willpower"):
        if pool not in gift.effect or pool in gift.cost:
            assert getattr(user.sheet, pool) == 5 - gift.plan.cost.get(pool, 0)
