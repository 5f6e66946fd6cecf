import asyncio
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from typing import TypeVar

T = TypeVar("T")


async def on_thread(work: Callable[[], T], executor: Executor | None = None) -> T:
    """Run `work` on another thread. Whatever it raises arrives as an ordinary exception.

    A future cannot carry StopIteration, so its waiter would hang. A cancellation would pass for
    the waiter's own, and SystemExit would stop the event loop.
    """

    def guarded() -> T:
        try:
            return work()
        except BaseException as error:
            special = isinstance(error, StopIteration | CancelledError)
            if special or not isinstance(error, Exception):
                raise RuntimeError(f"work on a thread raised {type(error).__name__}") from error
            raise

    return await asyncio.get_running_loop().run_in_executor(executor, guarded)
