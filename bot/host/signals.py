import asyncio
import signal


def stop_requested() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl+C will set."""
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for stop in (signal.SIGTERM, signal.SIGINT):  # Windows has no add_signal_handler.
        signal.signal(stop, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stopping.set))
    return stopping
