"""A store holds one server's repositories for one transaction."""

from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy import Connection

from bot.rules.base.model import Frozen
from bot.store.repositories.characters import Characters
from bot.store.repositories.combats import Combats
from bot.store.repositories.content import OwnContent
from bot.store.repositories.context import Context, read_context
from bot.store.repositories.encounters import Encounters
from bot.store.repositories.erasures import Erasures
from bot.store.repositories.ledger import Ledgers
from bot.store.repositories.log import Log
from bot.store.repositories.messages import Messages
from bot.store.repositories.questions import Questions
from bot.store.repositories.rows import Rows
from bot.store.repositories.scenes import Scenes
from bot.store.repositories.servers import Members, PlayTables, Server

D = TypeVar("D", bound=Frozen)


class Store:
    def __init__(self, connection: Connection, server: int) -> None:
        self._rows = rows = Rows(connection, server)
        self.server = Server(rows)
        self.tables = PlayTables(rows)
        self.members = Members(rows)
        self.characters = Characters(rows)
        self.combats = Combats(rows)
        self.content = OwnContent(rows)
        self.encounters = Encounters(rows)
        self.erasures = Erasures(rows)
        self.ledgers = Ledgers(rows)
        self.messages = Messages(rows)
        self.questions = Questions(rows)
        self.scenes = Scenes(rows)

    def log_of(self, entry: type[D]) -> Log[D]:
        """Open the log. The table layer passes in the class of its entries."""
        return Log(self._rows, entry)

    def context(self, user: int, interaction: int, places: Sequence[int]) -> Context:
        context = read_context(self._rows, user, interaction, places)
        self.characters.last_version = context.last_version
        self.characters.action = context.last_action + 1
        if context.active:
            self.characters.note(context.active)
        return context
