"""The LARP's rules offer these kinds of button."""

from bot.rules.base.spans import Span
from bot.rules.engine.prompts import PromptKind

FRENZY = PromptKind("frenzy")
TEST = PromptKind("test")
RETEST = PromptKind("retest")
CHALLENGE = PromptKind("challenge")
STRIKE = PromptKind("strike")
SIDESTEP = PromptKind("sidestep", Span.SCENE, "a retest, or the Simple Tests")
FETISH = PromptKind("fetish")
ABILITY = PromptKind("ability")
DEFENDER = PromptKind("defender")
