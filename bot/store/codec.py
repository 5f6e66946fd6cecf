"""Every document is stored as its format's number, followed by its deflated JSON.

Fields at their default are left out, so a default is part of the format too. A test holds every
stored shape, and fails when one changes without a migration.
"""

import json
import zlib
from typing import Any, TypeVar

from pydantic_core import to_json

from bot.rules.base.model import Families, Frozen
from bot.rules.catalog import RULEBOOK

D = TypeVar("D", bound=Frozen)

FORMAT = 3
Json = dict[str, Any]


def as_json(
    document: Frozen, *, include: set[str] | None = None, exclude: set[str] | None = None
) -> Json:
    return document.model_dump(mode="json", exclude_defaults=True, include=include, exclude=exclude)


def from_json(kind: type[D], fields: Json, more: Families | None = None) -> D:
    return kind.model_validate(fields, context={**RULEBOOK.families, **(more or {})})


def pack(fields: Json) -> bytes:
    return bytes([FORMAT]) + zlib.compress(to_json(fields))


def unpack(data: bytes) -> Json:
    if data[0] != FORMAT:
        raise ValueError(f"a stored document is in format {data[0]}, not {FORMAT}")
    fields: Json = json.loads(zlib.decompress(data[1:]))
    return fields


def encode(document: Frozen) -> bytes:
    return pack(as_json(document))


def decode(kind: type[D], data: bytes, more: Families | None = None) -> D:
    return from_json(kind, unpack(data), more)
