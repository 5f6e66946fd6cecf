"""Private questions are stored while they wait for an answer."""

import json
from collections.abc import Collection
from datetime import datetime
from typing import TypeVar

from bot.rules.base.model import Families, Frozen
from bot.store import codec
from bot.store.repositories.rows import Repository
from bot.store.schema import questions

D = TypeVar("D", bound=Frozen)


class Questions(Repository):
    def keep(self, id: int, user: int, at: datetime, question: Frozen) -> None:
        asked_at, doc = int(at.timestamp()), codec.encode(question)
        self._rows.put(questions, question_id=id, user_id=user, asked_at=asked_at, doc=doc)

    def take(self, id: int, user: int, kind: type[D], families: Families) -> D | None:
        """Return the member's own question, and close it."""
        if not (row := self._rows.one(questions, question_id=id, user_id=user)):
            return None
        self._rows.delete(questions, question_id=id)
        return codec.decode(kind, row.doc, families)

    def count(self, user: int) -> int:
        return len(self._rows.all(questions, user_id=user))

    def erase(self, user: int, names: Collection[str]) -> None:
        """Delete the member's questions, and any that may hold their id or one of these names."""
        traces = [json.dumps(name)[1:-1] for name in (str(user), *names)]
        for row in self._rows.all(questions):
            text = json.dumps(codec.unpack(row.doc))
            if row.user_id == user or any(trace in text for trace in traces):
                self._rows.delete(questions, question_id=row.question_id)
