"""The 5th edition allows some things only so often, and keeps count of others."""

from bot.rules.base.spans import Span
from bot.rules.engine.limits import Limit

# These two are counted apart for each attacker.
FACED, ATTACKED_BY = Limit("faced", Span.ROUND), Limit("attacked by", Span.COMBAT)
WOUNDED, WOUNDED_ALONE = Limit("wounded", Span.COMBAT), Limit("wounded", Span.SCENE)
CONTROL = Limit("control", Span.ROUND, "The test to leave frenzy is made", anywhere=True)
REGENERATE = Limit("regenerate", Span.ROUND, "Regeneration comes")
SILVER = Limit("silver", Span.ROUND, "Touching silver burns")
TOUCHSTONE = Limit("touchstone", Span.SCENE, "A Touchstone helps")
HOWL = Limit("howl", Span.NIGHT, "A howl at the moon gives Rage")
DESPERATE_RAGE = Limit("desperate rage", Span.SESSION, "Harano buys Rage")
MERCILESS = Limit("merciless", Span.SESSION, "Hauglosk buys Willpower")
RENOWN = Limit("renown", Span.SESSION, "Renown heals Willpower")
