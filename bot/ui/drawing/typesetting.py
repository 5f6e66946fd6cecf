"""Typst gets players' text only as data, and so never reads it as markup."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

TEMPLATES = Path(__file__).with_name("templates")
PIXELS_PER_INCH = 180  # A chart is 750 pixels wide, which is sharp on a phone.


class Drawing(NamedTuple):
    template: str
    data: Mapping[str, Any]
    format: Literal["png", "pdf"] = "png"


@cache
def _compiler() -> Any:
    import typst  # A bot that never draws does not pay for its memory.

    fonts = typst.Fonts(include_system_fonts=False)
    return typst.Compiler(root=TEMPLATES, font_paths=fonts, ignore_system_fonts=True)


def typeset(drawing: Drawing) -> list[bytes]:
    """Return one PDF, or a PNG for each page. Only one thread may call this at a time."""
    files = _compiler().compile(
        TEMPLATES / f"{drawing.template}.typ",
        root=TEMPLATES,
        format=drawing.format,
        ppi=PIXELS_PER_INCH,
        sys_inputs={"data": json.dumps(drawing.data)},
    )
    return files if isinstance(files, list) else [files]
