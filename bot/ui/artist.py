"""The artist draws one thing at a time, on a thread that no other work waits for."""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from bot.rules.base.errors import Refusal
from bot.threads import on_thread
from bot.ui.drawing.typesetting import Drawing, typeset
from bot.ui.render.reply import MOST_PICTURES, Picture, Reply

log = logging.getLogger(__name__)

CHART_WAITS_S, PRINT_WAITS_S = 0.5, 20.0


class Artist:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "drawing")
        self._turn = asyncio.Lock()

    async def draw(self, drawing: Drawing, waits_s: float) -> list[bytes]:
        """Raise TimeoutError if its turn does not come in that time."""
        async with asyncio.timeout(waits_s):
            await self._turn.acquire()
        try:
            return await on_thread(partial(typeset, drawing), self._thread)
        finally:
            self._turn.release()

    async def illustrated(self, reply: Reply) -> Reply:
        """Put pictures in place of a reply's figures. If that fails or must wait, they stay."""
        wanted = reply.illustration
        if not wanted or len(wanted.descriptions) > MOST_PICTURES:
            return reply
        try:
            pages = await self.draw(wanted.drawing, CHART_WAITS_S)
            pictures = [Picture(*each) for each in zip(pages, wanted.descriptions, strict=True)]
        except TimeoutError:
            return reply
        except Exception:
            log.exception("A chart could not be drawn, so its figures were sent")
            return reply
        return replace(reply, panels=[wanted.caption], pictures=pictures, in_figures=reply)

    async def printed(self, drawing: Drawing) -> io.BytesIO:
        try:
            (document,) = await self.draw(drawing, PRINT_WAITS_S)
        except TimeoutError:
            raise Refusal("The bot has many sheets to print. Try again in a minute.") from None
        return io.BytesIO(document)
