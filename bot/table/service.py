"""The way in: each request is one transaction, and each view one consistent read."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from bot.rules.action import Action
from bot.rules.events import NOBODY
from bot.rules.moon import phase_at
from bot.rules.play import Step, play
from bot.rules.roller import Chance, Roller
from bot.rules.situation import Situation
from bot.store import schema
from bot.store.database import Database
from bot.store.rows import Rows
from bot.table import questions
from bot.table.caller import Caller
from bot.table.desk import Desk
from bot.table.entry import Category, Entry
from bot.table.house import AUDIT_CHANNEL, OFF, PLAIN_TEXT
from bot.table.request import Done, Manner, Question, Request
from bot.table.settings import add_table

T = TypeVar("T")


class Repeated(Exception):
    """Discord delivered this interaction before, and it has had its effect."""


class Audience(NamedTuple):
    user: int
    gm: bool = False
    plain: bool = False
    audit_channel: int | None = None


class Served(NamedTuple, Generic[T]):
    value: T
    audience: Audience


def fair_face(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Table:
    def __init__(
        self,
        database: Database,
        chance: Chance = fair_face,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.database = database
        self.chance = chance
        self.clock = clock
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def submit(self, caller: Caller, request: Request) -> Served[Done]:
        async with self._serving(caller):
            return await self._write(caller, request.apply)

    async def view(self, caller: Caller, look: Callable[[Desk], T]) -> Served[T]:
        def work(connection: Connection) -> Served[T]:
            desk = self._desk(connection, caller)
            return Served(look(desk), _audience(desk))

        async with self._serving(caller):
            return await self.database.read(work)

    @asynccontextmanager
    async def _serving(self, caller: Caller) -> AsyncIterator[None]:
        # With one place each in the database's queue, a flood delays only its sender.
        async with self._turns.setdefault(caller.user, asyncio.Lock()):
            try:
                yield
            except Question as question:
                if question.options:
                    await self._write(caller, partial(questions.keep, question=question))
                raise

    async def _write(self, caller: Caller, change: Callable[[Desk], T]) -> Served[T]:
        def work(connection: Connection) -> Served[T]:
            desk = self._desk(connection, caller)
            if desk.repeated:
                raise Repeated
            if not desk.known_server:
                desk.rows.insert(schema.servers, {"last_character": 0})
                add_table(desk, 0)
            # A server that still plays has not removed the bot.
            if desk.counting_down and caller.interaction:
                desk.rows.update(schema.servers, (), {"left_at": None})
            return Served(change(desk), _audience(desk))

        return await self.database.write(caller.server, work)

    def _desk(self, connection: Connection, caller: Caller) -> Desk:
        return Desk(Rows(connection, caller.server), caller, self.clock(), self.chance)

    def nowhere(self) -> Situation:
        """The situation outside any server."""
        return Situation(number=0, at=self.clock(), moon=phase_at(self.clock()))

    def roll_nowhere(self, user: int, action: Action, manner: Manner) -> Served[Done]:
        """A sheetless roll in a direct message. Nothing is stored."""
        now = self.nowhere()
        result = play({}, [Step(who=NOBODY, action=action)], now, Roller(self.chance, manner.faces))
        entry = Entry(
            number=0,
            at=now.at,
            category=Category.PLAY,
            kind=action.do,
            user=user,
            roller=user,
            note=manner.note,
            events=tuple(result.events),
        )
        return Served(Done(entry, logged=False), Audience(user))


def _audience(desk: Desk) -> Audience:
    audit = desk.rule(AUDIT_CHANNEL)
    plain = desk.prefers_plain or desk.rule(PLAIN_TEXT) == "on"
    return Audience(desk.caller.user, desk.gm, plain, None if audit == OFF else int(audit))
