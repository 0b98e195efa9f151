"""Long work as a generator that reports its progress, and the way to run one to its end.

A library call runs its task with `finish`, which blocks. A widget steps through the same task
between clicks. Either stops it by raising KeyboardInterrupt inside it.
"""

import time
from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

from ddlab._core import checks

T = TypeVar("T")
Task: TypeAlias = Generator[float, None, T]  # Yields the share of the work done, from 0 to 1.

_QUIET_SECONDS = 1.0
_BAR_FORMAT = "{desc} {percentage:3.0f}%|{bar}| {elapsed}, about {remaining} to go"


def finish(task: Task[T], label: str, progress: bool) -> T:
    """Run a task and return its result, with a progress bar once it has taken a second."""
    show_from = time.monotonic() + _QUIET_SECONDS if checks.flag("progress", progress) else None
    bar = None
    try:
        done = next(task)
        while True:
            try:
                if bar is None and show_from and time.monotonic() > show_from and done < 1:
                    bar = _new_bar(label, done)
                if bar is not None:
                    bar.update(done - bar.n)
                done = next(task)
            except KeyboardInterrupt as interrupt:
                done = task.throw(interrupt)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        task.close()
        if bar is not None:
            bar.close()


def part(task: Task[T], index: int, parts: int) -> Task[T]:
    """Run a task as part `index` of `parts` equal parts of a larger one."""
    try:
        done = next(task)
        while True:
            try:
                yield (index + done) / parts
            except KeyboardInterrupt as interrupt:
                done = task.throw(interrupt)
            else:
                done = next(task)
    except StopIteration as end:
        result: T = end.value
        return result


def _new_bar(label: str, done: float) -> Any:
    from tqdm.auto import tqdm  # It loads ipywidgets in a notebook, so only when needed.

    # A notebook drops messages that come too fast, hence the interval.
    return tqdm(
        desc=label, total=1.0, initial=done, mininterval=0.2, leave=False, bar_format=_BAR_FORMAT
    )
