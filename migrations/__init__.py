"""Alembic migrations, run at start-up. A file is named for its revision: 0001_what.py."""
