"""Dice are shown as the application's own emoji, once Discord has them."""

from collections.abc import Mapping, Sequence

from bot.rules.dice.icons import Icon

# A process runs one application, so these are the same for every reply.
_markup: dict[str, str] = {}


def learn_emoji(markup: Mapping[str, str]) -> None:
    _markup.clear()
    _markup.update(markup)


def emoji_name(icon: Icon) -> str:
    """Discord keeps an emoji for good, so a new drawing needs a new name."""
    return f"{'rage' if icon.rage else 'd10'}_{icon.worth}_{icon.face}"


def as_emoji(icons: Sequence[Icon]) -> str:
    """Give "" unless every one of these dice has its emoji."""
    found = [_markup.get(emoji_name(icon), "") for icon in icons]
    return "".join(found) if all(found) else ""
