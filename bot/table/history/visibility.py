"""Replies, boards, logs, downloads and exports are made only from what their reader may know.

Every fact has an audience, and `Viewer.may_know` is the one place that applies it.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.rules.base.audience import Audience
from bot.rules.sheets.character import Character
from bot.store.repositories.characters import Identity
from bot.store.repositories.log import Witness
from bot.table.history.entry import Entry
from bot.table.unit_of_work import UnitOfWork


class Viewer(NamedTuple):
    user: int = 0
    gm: bool = False
    channel: int = 0  # They are reading in this channel.

    def may_know(self, audience: Audience, about: Identity | Character | None = None) -> bool:
        if audience is Audience.OWNER and about and not about.npc:
            return self.gm or 0 != self.user == about.owner
        return self.gm or audience is Audience.EVERYONE

    def may_see(self, entry: Entry, channel: int) -> bool:
        """The bot cannot tell which other channels a player may read, so it shows them none."""
        if self.gm:
            return True
        if entry.secret:
            return 0 != self.user == entry.roller
        return channel == self.channel or 0 != self.user == entry.user

    def known_among(self, numbers: Iterable[int], secrets: Mapping[int, int]) -> tuple[int, ...]:
        """Leave out others' secret actions, since even that one was made may be a secret."""
        return tuple(
            n for n in numbers if self.gm or n not in secrets or 0 != self.user == secrets[n]
        )

    @property
    def witness(self) -> Witness | None:
        """Give the rule of `may_see` in a form that a query can use."""
        return None if self.gm else Witness(self.user, self.channel)


ANY_GM = Viewer(gm=True)


def viewer_of(uow: UnitOfWork) -> Viewer:
    return Viewer(uow.caller.user, uow.gm, uow.caller.channel)


def anyone_in(channel: int) -> Viewer:
    return Viewer(channel=channel)
