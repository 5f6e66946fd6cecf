"""The Apocalypse allows some things only so often, and counts others over a round."""

from bot.rules.base.spans import Span
from bot.rules.engine.limits import Limit

CARD = Limit("card", Span.ROUND)
HIGH_CARD = Limit("high card", Span.COMBAT)  # It is counted apart for each card.
DAMAGE = Limit("damage", Span.ROUND)
EXTENDED_ROLL = Limit("extended", Span.SESSION)  # It holds the successes so far.
LEAVE_FRENZY = Limit("leave frenzy", Span.ROUND, "A roll against frenzy is made")
ACTIVE = Limit("active", Span.SCENE, "Rage can pull a Garou back")
