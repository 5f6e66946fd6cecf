"""The 5th edition's rules offer these kinds of button."""

from bot.rules.base.spans import Span
from bot.rules.engine.prompts import PromptKind

TEST = PromptKind("test")
FRENZY = PromptKind("frenzy")
PROVOKED = PromptKind("provoked")
REGENERATE = PromptKind("regenerate")
UPKEEP = PromptKind("upkeep", owed="Crinos upkeep")
FORM = PromptKind("form", Span.SCENE, "Rage checks for their form")
KEEP_OR_REROLL = PromptKind("reroll", Span.SCENE, "a choice: keep the dice, or reroll", stacks=True)
