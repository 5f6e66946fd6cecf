"""Who is asking, and from where."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caller:
    server: int
    user: int
    places: tuple[int, ...]  # the channel, then a thread's parent, then the category
    interaction: int = 0
    roles: frozenset[int] = frozenset()
    manager: bool = False  # has Manage Server
    name: str = ""

    @property
    def channel(self) -> int:
        return self.places[0]
