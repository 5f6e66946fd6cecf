"""The phase of the moon is worked out from the date and time."""

import math
from datetime import datetime
from functools import lru_cache

import ephem

from bot.rules.base.spans import Span
from bot.rules.engine.limits import Limit
from bot.rules.engine.situation import Phase

MOON_RAGE = Limit("moon", Span.NIGHT, "The moon gives Rage")


def phase_at(moment: datetime) -> Phase:
    """Round the angle between the moon and the sun to the nearest 45°. `moment` is in UTC."""
    return _phase(moment.replace(second=0, microsecond=0, tzinfo=None))


@lru_cache(maxsize=1)  # Every action asks, and the answer holds for a minute.
def _phase(minute: datetime) -> Phase:
    moon, sun = (ephem.Ecliptic(body(minute)).lon for body in (ephem.Moon, ephem.Sun))
    step = round(math.degrees(moon - sun) / 45) % 8
    return list(Phase)[min(step, 8 - step)]
