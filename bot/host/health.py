"""A running bot touches a file; its age is the health check."""

import time
from pathlib import Path

BEAT_EVERY_S = 15
STALE_AFTER_S = 60


def is_healthy(file: Path) -> bool:
    return file.exists() and time.time() - file.stat().st_mtime < STALE_AFTER_S
