"""Each erasure's progress is stored, so that it can go on after a restart."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from bot.rules.base.model import Frozen
from bot.store import codec
from bot.store.repositories.rows import Repository
from bot.store.schema import erasures


class Erasure(Frozen):
    user: int
    characters: tuple[int, ...]
    names: dict[str, int]  # This maps each name that they have had to its first action.
    last_action: int  # This action and the version below were the latest when the erasure began.
    last_version: int
    actions_done: int = 0
    versions_done: int = 0


class Erasures(Repository):
    def under_way(self) -> Erasure | None:
        row = self._rows.one(erasures)
        return codec.decode(Erasure, row.doc) if row else None

    def has_begun(self, user: int) -> bool:
        return bool(self._rows.one(erasures, user_id=user))

    def put(self, erasure: Erasure) -> None:
        self._rows.put(erasures, user_id=erasure.user, doc=codec.encode(erasure))

    def finish(self, erasure: Erasure) -> None:
        self._rows.delete(erasures, user_id=erasure.user)


def servers_erasing(connection: Connection) -> Sequence[int]:
    return connection.scalars(select(erasures.c.server_id).distinct()).all()
