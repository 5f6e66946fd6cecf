"""Dragon Warriors allows some things only so often, and notes others for a round."""

from bot.rules.base.spans import Span
from bot.rules.engine.limits import Limit

SUMMON = Limit("summon", Span.ROUND, "Except on a wound, the rage can be summoned")
TRADE = Limit("trade", Span.ROUND, "The trade can be raised")
SNAP_OUT = Limit("snap out", Span.ROUND, "Snapping out is tried")
ENTERED = Limit("entered", Span.ROUND)  # The rage began this round.
STRUCK_AT = Limit("struck at", Span.ROUND)
