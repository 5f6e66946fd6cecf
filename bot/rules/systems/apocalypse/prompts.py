"""The Apocalypse's rules offer these kinds of button."""

from bot.rules.base.spans import Span
from bot.rules.engine.prompts import PromptKind

FRENZY_KIND = PromptKind("kind", until=None, owed="Berserk or Fox")
FRENZY = PromptKind("frenzy")
HALT = PromptKind("halt", until=None)
FORM = PromptKind("form")
REMAIN_ACTIVE = PromptKind("active", Span.SCENE)
STUN = PromptKind("stun", Span.SCENE)
SPECIALTY = PromptKind("specialty")
EXTENDED = PromptKind("extended", Span.SCENE)
DAMAGE_ROLL = PromptKind("damage roll", Span.SCENE, "a damage roll", stacks=True)
SOAK_ROLL = PromptKind("soak roll", Span.SCENE, "a soak roll", stacks=True)
ACCOMPLISHMENT = PromptKind("accomplishment", until=None)
