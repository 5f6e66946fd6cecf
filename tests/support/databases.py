"""Throwaway databases: SQLite files, or PostgreSQL ones when TEST_POSTGRES_URL is set."""

import os
import secrets
from contextlib import asynccontextmanager

from sqlalchemy import make_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def scratch_url(folder):
    name = f"ragebot_test_{secrets.token_hex(6)}"
    if not POSTGRES:
        yield f"sqlite:///{folder / name}.db"
        return
    import asyncpg

    admin = await asyncpg.connect(POSTGRES)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()
