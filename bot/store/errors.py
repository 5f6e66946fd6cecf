"""These errors mean that the database is at fault, and not the code that uses it."""

import sqlite3
import ssl

from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError

_NO_PRIVILEGE, _NO_SCHEMA = "42501", "3F000"
_OUR_MISTAKES = (IntegrityError, ProgrammingError, sqlite3.IntegrityError, sqlite3.ProgrammingError)


class StoreError(Exception):
    """The database cannot be used. The message is one line, for the host."""


class Unavailable(StoreError):
    """The database is locked, full, read-only or unreachable. If `unsure`, it may have saved."""

    def __init__(self, cause: str, *, unsure: bool = False) -> None:
        super().__init__(cause)
        self.unsure = unsure


class Busy(Unavailable):
    """The database works, but the queue for it was too long. The work was never begun."""


def outage_behind(error: Exception) -> str | None:
    """Return the cause in one line if the database is at fault, and otherwise None."""
    # Connecting raises these without SQLAlchemy's wrapper.
    from_driver = type(error).__module__.startswith("asyncpg")
    if isinstance(error, _OUR_MISTAKES) and not _refused_by_its_setup(error):
        return None
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"its certificate was not accepted ({error.verify_message}). Give its authority's file "
            "as sslrootcert in the URL; channel_binding=require also has the certificate checked"
        )
    if from_driver or isinstance(error, DBAPIError | sqlite3.Error | OSError):
        return " ".join(str(getattr(error, "orig", error)).split()) or type(error).__name__
    return None


def _refused_by_its_setup(error: Exception) -> bool:
    """Spot a bad URL parameter or a missing grant, which look like errors in our SQL."""
    return isinstance(error, ProgrammingError) and (
        error.statement is None
        or getattr(error.orig, "sqlstate", None) in (_NO_PRIVILEGE, _NO_SCHEMA)
    )
