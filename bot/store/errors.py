"""What can go wrong with a database, as opposed to with the code that uses it."""

import sqlite3

from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout

_OUR_MISTAKES = (IntegrityError, ProgrammingError, sqlite3.IntegrityError, sqlite3.ProgrammingError)


class StoreError(Exception):
    """The database cannot be used. The message is one line, for the host."""


class Unavailable(StoreError):
    """Locked, full, read-only or unreachable. `unsure` if a commit may have gone through."""

    def __init__(self, cause: str, *, unsure: bool = False) -> None:
        super().__init__(cause)
        self.unsure = unsure


def outage_behind(error: Exception) -> str | None:
    """The cause in one line, if the database is at fault."""
    from_driver = type(error).__module__.startswith("asyncpg")  # unwrapped while connecting
    if isinstance(error, _OUR_MISTAKES):
        return None
    if from_driver or isinstance(error, DBAPIError | sqlite3.Error | OSError | PoolTimeout):
        return " ".join(str(getattr(error, "orig", error)).split()) or type(error).__name__
    return None
