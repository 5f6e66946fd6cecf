"""A ledger is the part of the log that changed one character's experience."""

from sqlalchemy import exists, select

from bot.store.repositories.rows import Repository
from bot.store.schema import actions, touches


class Ledgers(Repository):
    def newest(self, subject: str, *, skip: int, limit: int) -> list[int]:
        """List the standing actions under a subject, by walking the log's index backwards."""
        stands = exists().where(
            actions.c.server_id == touches.c.server_id,
            actions.c.number == touches.c.number,
            actions.c.undone_by.is_(None),
        )
        theirs = self._rows.of(touches), touches.c.subject == subject, stands
        query = select(touches.c.number).where(*theirs).order_by(touches.c.number.desc())
        return [number for (number,) in self._fetch(query.offset(skip).limit(limit))]
