"""These functions find what the real Discord would reject a message or a command for."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

CHANNEL_TYPES = {0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15}  # Discord's OpenAPI file lists these.


def nodes(tree: Any) -> Iterator[Json]:
    """Yield every object in a JSON tree, parents first."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for child in tree:
            yield from nodes(child)


def embed_texts(message: Json) -> list[str]:
    keys = ("title", "description", "name", "value", "text")
    return [n[k] for n in nodes(message.get("embeds")) for k in keys if isinstance(n.get(k), str)]


def written_texts(message: Json) -> list[str]:
    return [n["content"] for n in nodes(message.get("components")) if n.get("type") == 10]


def pictures(message: Json) -> list[Json]:
    galleries = [n for n in nodes(message.get("components")) if n.get("type") == 12]
    return [picture for gallery in galleries for picture in gallery["items"]]


def display_texts(message: Json) -> list[str]:
    """A chart's alternative text has its figures, so a test for a leak reads those too."""
    return [*written_texts(message), *(each["description"] for each in pictures(message))]


def broken_limits(message: Json) -> list[str]:
    """Name the limits on a message that Discord would reject it for."""
    embeds = message.get("embeds") or []
    fields = [f for e in embeds for f in e.get("fields", [])]
    parts = [n for n in nodes(message.get("components")) if "type" in n]
    ids = [n["custom_id"] for n in parts if "custom_id" in n]
    rows = [n for n in parts if n["type"] == 1]
    v2 = (message.get("flags") or 0) & 1 << 15
    selects = [n for n in parts if n["type"] == 3]
    options = [option for select in selects for option in select["options"]]
    over = {
        "content over 2000": len(message.get("content") or "") > 2000,
        "embeds over 6000": sum(map(len, embed_texts(message))) > 6000,
        "embed title over 256": any(len(e.get("title", "")) > 256 for e in embeds),
        "embed description over 4096": any(len(e.get("description", "")) > 4096 for e in embeds),
        "over 25 fields": any(len(e.get("fields", [])) > 25 for e in embeds),
        "field over 1024": any(len(f["value"]) > 1024 for f in fields),
        "display text over 4000": sum(map(len, written_texts(message))) > 4000,
        "alternative text over 1024": any(len(p["description"]) > 1024 for p in pictures(message)),
        "over 10 attachments": len(message.get("attachments") or []) > 10,
        "over 5 rows": len(rows) > 5 and not v2,
        "a row of under 1 or over 5": any(not 1 <= len(r["components"]) <= 5 for r in rows),
        "content or embeds beside Components V2": v2 and (message.get("content") or embeds),
        "a V2 component without the flag": not v2 and any(n["type"] > 8 for n in parts),
        "empty display text": not all(text.strip() for text in display_texts(message)),
        "a select beside another component": any(
            r["components"][1:] and any(n["type"] == 3 for n in r["components"]) for r in rows
        ),
        "a select with too few options, repeated values or too many chosen": any(
            len({o["value"] for o in n["options"]}) < max(len(n["options"]), n["max_values"], 1)
            or sum(o["default"] for o in n["options"]) > n["max_values"]
            for n in selects
        ),
        "an option's text over 100": any(
            len(o.get(key) or "") > 100
            for o in options
            for key in ("label", "value", "description")
        ),
        "over 10 embeds": len(embeds) > 10,
        "empty embed": any(not e.get("description", "").strip() for e in embeds),
        "empty label": any(n["type"] == 2 and not n.get("label") for n in parts),
        "choice value over 100": any(
            len(str(c["value"])) > 100 for c in message.get("choices", [])
        ),
        "over 40 components": len(parts) > 40,
        "label over 80": any(len(n.get("label") or "") > 80 for n in parts),
        "custom_id too long or repeated": any(len(i) > 100 for i in ids) or len({*ids}) < len(ids),
        "over 25 choices": len(message.get("choices", [])) > 25
        or any(len(n.get("options", [])) > 25 for n in parts),
        "choice over 100": any(len(c["name"]) > 100 for c in message.get("choices", [])),
    }
    return [limit for limit, broken in over.items() if broken]


def broken_form_limits(form: Json) -> list[str]:
    parts = [*nodes(form["components"])]
    over = {
        "a form has 1 to 5 components": not 1 <= len(form["components"]) <= 5,
        "title or label over 45": any(
            len(t) > 45 for t in (form["title"], *(n.get("label") or "" for n in parts))
        ),
        "text input over 4000": any(len(n.get("value") or "") > 4000 for n in parts),
        "placeholder over 100": any(len(n.get("placeholder") or "") > 100 for n in parts),
        "custom_id over 100": len(form["custom_id"]) > 100,
    }
    return [limit for limit, broken in over.items() if broken]


def unknown_channel_types(command: Json) -> list[str]:
    unknown = {each for n in nodes(command) for each in n.get("channel_types", ())} - CHANNEL_TYPES
    return [f"/{command['name']}: channel type {each}" for each in unknown]


def broken_command_limits(command: Json) -> list[str]:
    named = [n for n in nodes(command) if "name" in n]
    size = sum(len(str(n.get(k, ""))) for n in named for k in ("name", "description", "value"))
    over = {
        "over 8000 characters": size > 8000,
        "over 25 options or choices": any(
            len(n.get(k) or []) > 25 for n in named for k in ("options", "choices")
        ),
        "name or description too long": any(
            len(n["name"]) > (100 if "value" in n else 32) or len(n.get("description", "")) > 100
            for n in named
        ),
    }
    return [f"/{command['name']}: {limit}" for limit, broken in over.items() if broken]
