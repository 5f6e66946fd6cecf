from functools import lru_cache

from bot.rules.engine.situation import Combat
from bot.store import codec
from bot.store.repositories.rows import Repository
from bot.store.schema import combats


@lru_cache(maxsize=256)  # Every command in a fight reads its combat.
def combat_in(doc: bytes | None) -> Combat | None:
    return codec.decode(Combat, doc) if doc else None


class Combats(Repository):
    def in_channel(self, channel: int) -> Combat | None:
        row = self._rows.one(combats, channel_id=channel)
        return combat_in(row.doc if row else None)

    def put(self, channel: int, combat: Combat | None) -> None:
        if combat:
            self._rows.put(combats, channel_id=channel, doc=codec.encode(combat))
        else:
            self._rows.delete(combats, channel_id=channel)
