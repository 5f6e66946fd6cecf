"""A sheet in YAML, JSON or CSV is flattened into the lines that a person would write."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_DEEPEST, _MOST_PARTS = 6, 3_000
_PARTS_OF_A_RATING = {"current", "max", "maximum", "permanent", "temporary", "temp", "perm"}


def flattened(text: str) -> str:
    """Return any other text as it is, and also YAML with comments, which would be lost."""
    body = re.sub(r"(?m)^```\w*+$", "", text).strip()
    rows = body.splitlines()
    if len(rows) > 3 and all(re.match(r'(?:"[^"]*+"|[^,:\t]*+),(?! )', r) for r in rows if r):
        with suppress(csv.Error):
            return "\n".join("\t".join(row) for row in csv.reader(rows))
    keys = len(re.findall(r"(?m)^ *+(?:- )?[a-z_]++:(?: |$)", body))
    nested = re.search(r"(?m):\s*?\n +\S|: [\[{\"|>]", body[:4_000])
    if not (body.startswith("{") or (keys > 2 and nested)) or re.search(r"(^|\s)#", body):
        return text
    import yaml  # It is slow to load, and few sheets need it.

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for nth, event in enumerate(yaml.parse(body, loader)):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or depth > _DEEPEST or nth > _MOST_PARTS:
                return text
        root = yaml.compose(body, loader)
    except (yaml.YAMLError, UnicodeError):
        return text
    return "\n".join(_lines(root)) if isinstance(root, yaml.MappingNode) else text


def _flat(node: Any) -> str:
    if node.id == "scalar":
        return " ".join(node.value.split())
    if node.id == "sequence":
        return ", ".join(map(_flat, node.value))
    return ", ".join(f"{_flat(key)}: {_flat(value)}" for key, value in node.value)


def _lines(node: Any, *, listed: bool = False) -> Iterator[str]:
    if node.id == "scalar":
        yield _flat(node)
    elif node.id == "sequence":
        for each in node.value:
            yield from _lines(each, listed=True)
    elif listed and (names := [v for k, v in node.value if _flat(k).lower() == "name"]):
        figures = (f"{_flat(k)}: {_flat(v)}" for k, v in node.value if v is not names[0])
        yield " | ".join([_flat(names[0]), *figures])
    else:
        for key, value in node.value:
            yield from _entry(_flat(key), value)


def _entry(label: str, node: Any) -> Iterator[str]:
    if node.id == "scalar":
        yield f"{label}: {_flat(node)}"
    elif node.id == "mapping" and {_flat(k).lower() for k, _ in node.value} <= _PARTS_OF_A_RATING:
        yield from (f"{label} {_flat(k)}: {_flat(v)}" for k, v in node.value)
    else:
        yield from (f"{label}:", *_lines(node), "", "")
