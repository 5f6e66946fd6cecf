"""The bot stores where each result and board is in Discord, so that it can edit them."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.store.repositories.rows import Repository
from bot.store.repositories.servers import ERASING
from bot.store.schema import boards, combats, messages, servers


class Posted(NamedTuple):
    number: int
    message_id: int
    plain: bool


class PostedBoard(NamedTuple):
    channel_id: int
    table_id: int
    combat: int
    number: int
    message_id: int
    plain: bool


class Messages(Repository):
    def keep(self, results: Sequence[Posted], new_boards: Iterable[PostedBoard]) -> None:
        """Store where messages are, unless the server has been erased since they were sent."""
        server = self._rows.one(servers)
        if not server or server.left_at == ERASING:
            return
        self.forget([each.number for each in results])
        self._rows.insert(messages, *(each._asdict() for each in results))
        for board in new_boards:
            self._rows.put(boards, **board._asdict())

    def forget(self, numbers: Collection[int]) -> None:
        """Delete row by row. With IN, SQLite would keep a large statement for each batch's size."""
        if numbers:
            self._rows.delete_each(messages, *({"number": number} for number in numbers))

    def of_action(self, number: int) -> Posted | None:
        row = self._rows.one(messages, number=number)
        return Posted(*row[1:]) if row else None

    def board(self, channel: int) -> PostedBoard | None:
        row = self._rows.one(boards, channel_id=channel)
        return PostedBoard(*row[1:]) if row else None


def live_boards(connection: Connection) -> list[tuple[int, int]]:
    """Return the server and channel of each board whose combat is under way."""
    its = (combats.c.server_id == boards.c.server_id, combats.c.channel_id == boards.c.channel_id)
    rows = connection.execute(select(boards.c.server_id, boards.c.channel_id).where(*its))
    return [(server, channel) for server, channel in rows]
