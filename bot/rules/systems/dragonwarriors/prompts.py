"""Dragon Warriors' rules offer these kinds of button."""

from bot.rules.base.spans import Span
from bot.rules.engine.prompts import PromptKind

NEXT = PromptKind("next")
TRADE = PromptKind("trade")
CALM = PromptKind("calm", Span.SCENE)
WOUND_ROLL = PromptKind("wound roll", stacks=True)
