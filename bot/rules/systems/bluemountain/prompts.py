"""Blue Mountain's rules offer these kinds of button."""

from bot.rules.engine.prompts import PromptKind

FRENZY_KIND = PromptKind("kind", until=None, owed="Berserk or Fox")
FRENZY = PromptKind("frenzy")
FORM = PromptKind("form")
RECHECK = PromptKind("recheck")
REMAIN_ACTIVE = PromptKind("active", until=None)
