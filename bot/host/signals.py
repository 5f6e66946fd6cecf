"""Being asked to stop."""

import asyncio
import signal


def stop_requested() -> asyncio.Event:
    """Set by SIGTERM or Ctrl+C."""
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for stop in (signal.SIGTERM, signal.SIGINT):  # not add_signal_handler, which Windows lacks
        signal.signal(stop, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stopping.set))
    return stopping
