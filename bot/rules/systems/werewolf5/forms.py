"""What each form costs and gives."""

from typing import NamedTuple

from bot.rules.systems.garou.nature import Form


class Body(NamedTuple):
    checks: int = 0  # Taking the form costs this many Rage checks.
    physical: int = 0  # Physical tests gain this many dice.
    regenerates: int = 0  # Each Rage check heals this much Superficial damage.
    health: int = 0


BODIES = {
    Form.HOMID: Body(),
    Form.GLABRO: Body(checks=1, physical=2, regenerates=1),
    Form.CRINOS: Body(checks=2, physical=4, regenerates=2, health=4),
    Form.HISPO: Body(checks=1, physical=2, regenerates=1),
    Form.LUPUS: Body(),
}
