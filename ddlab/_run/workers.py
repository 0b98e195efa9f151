"""Runs batches of work here, on threads or on an executor, and yields the results in order."""

import contextvars
import functools
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, TypeVar

from ddlab._core.errors import DdlabError, ExecutorFailed

B = TypeVar("B")
Jobs = Iterable[Callable[[], B]]
_IN_FLIGHT_ON_EXECUTOR = 16


def in_order(
    jobs: Jobs[B], workers: int | None, executor: Executor | None
) -> Generator[B, None, None]:
    if executor is not None:
        send = _in_context if isinstance(executor, ThreadPoolExecutor) else _portable
        try:
            yield from _shared_out(map(send, jobs), executor, 2 * (workers or 0))
        except DdlabError:
            raise  # A strategy's own fault.
        except Exception as error:
            raise ExecutorFailed(
                f"The executor failed ({type(error).__name__}: {error}). Check that it is still "
                "running and that its workers have this ddlab, or leave executor= out."
            ) from error
    elif workers is None or workers == 1 or (threads := _started_threads(workers)) is None:
        yield from (job() for job in jobs)
    else:
        try:
            yield from _shared_out(map(_in_context, jobs), threads, 2 * workers)
        finally:
            threads.shutdown(wait=False)


def _started_threads(count: int) -> ThreadPoolExecutor | None:
    """A pool with all its threads running; or None, as in a browser or at a limit on processes."""
    threads, all_started = ThreadPoolExecutor(count), threading.Event()
    try:
        for _ in range(count):
            threads.submit(all_started.wait)  # While each is busy, the pool starts another.
    except RuntimeError:
        threads.shutdown(wait=False)
        return None
    finally:
        all_started.set()
    return threads


def _in_context(job: Callable[[], B]) -> Callable[[], B]:
    """For another thread, where its kernels still report to this run."""
    return functools.partial(contextvars.copy_context().run, job)


def _shared_out(jobs: Jobs[B], executor: Executor, most_in_flight: int) -> Generator[B, None, None]:
    """Only a few batches are under way at a time, so that memory stays flat."""
    in_flight: deque[Future[B]] = deque()
    try:
        for job in jobs:
            try:
                in_flight.append(executor.submit(job))
            except Exception as error:  # Raised in its turn, after the batches that did finish.
                in_flight.append(Future())
                in_flight[-1].set_exception(error)
                break
            if len(in_flight) >= (most_in_flight or _IN_FLIGHT_ON_EXECUTOR):
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        for future in in_flight:
            future.cancel()


def _portable(job: Callable[[], B]) -> Callable[[], B]:
    """In a form that any executor can send, even if it holds a lambda."""
    import cloudpickle

    try:
        return functools.partial(_unpack_and_run, cloudpickle.dumps(job))
    except Exception as error:
        raise DdlabError(
            f"A strategy cannot be sent to the executor ({error}). Use workers= instead."
        ) from error


def _unpack_and_run(packed: bytes) -> Any:
    import cloudpickle

    return cloudpickle.loads(packed)()
