"""These functions write Discord's Markdown, and escape plain text so that it shows as typed."""

import re

# This matches whatever Discord would take for formatting, a mention, a link or an emoji.
_INLINE = re.compile(r"[\\*_~`|\[\]<]|:(?=//|\w+:)|@(?=everyone|here)")
_LINE_START = re.compile(r"^\s*(?:(?=[#>+-])|\d+(?=[.)] ))", re.MULTILINE)


def escape(plain: str) -> str:
    escaped = _INLINE.sub(lambda found: "@\u200b" if found[0] == "@" else "\\" + found[0], plain)
    return _LINE_START.sub(lambda found: found[0] + "\\", escaped)


def bold(plain: str) -> str:
    return f"**{escape(plain)}**"


def dotted(*parts: str | None) -> str:
    """Join the parts that are not empty, with a dot between each two."""
    return " · ".join(filter(None, parts))


def small(markdown: str) -> str:
    return f"-# {markdown}"


def member(id: int) -> str:
    return f"<@{id}>" if id else "Someone"
