"""Spreading work over the cores. The results, and their order, are those of one process."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from doclint.model.errors import DoclintError
from doclint.model.finding import Words

Task = TypeVar("Task")
Result = TypeVar("Result")

WORKER_DIED = Words(
    "a worker process died, perhaps for lack of memory; try again with --jobs 1",
    "一个工作进程意外退出，可能是内存不足；请加上 --jobs 1 重试",
)

_TASKS_PER_WORKER = 16
"""With fewer, starting a worker costs more than it saves."""
_TASKS_PER_SPAWNED_WORKER = 150
"""Such a worker has to import and load everything again."""
_MAX_DEFAULT_WORKERS = 8
_BATCH = 12
_SAFE_PATH = "PYTHONSAFEPATH"

_work: Callable[[Any], Any]


def parallel_map(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int
) -> Iterator[Result]:
    """`map(work, tasks)` on up to `jobs` processes; with 0, one to a core."""
    return parallel_batches(partial(_each, work), tasks, jobs)


def parallel_batches(
    work: Callable[[Sequence[Task]], list[Result]], tasks: Sequence[Task], jobs: int
) -> Iterator[Result]:
    """Like `parallel_map`, for work that takes a few tasks at a time and gives a result to each."""
    batches = [tasks[i : i + _BATCH] for i in range(0, len(tasks), _BATCH)]
    workers = worker_count(jobs, len(tasks))
    if workers > 1 and (can_fork() or _can_spawn()):
        return _in_workers(work, batches, workers)
    return chain.from_iterable(map(work, batches))


def _each(work: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    return list(map(work, tasks))


def worker_count(jobs: int, tasks: int = sys.maxsize) -> int:
    if "_work" in globals():  # This is a worker itself.
        return 1
    least = _TASKS_PER_WORKER if jobs or can_fork() else _TASKS_PER_SPAWNED_WORKER
    return min(jobs or min(_cores(), _MAX_DEFAULT_WORKERS), tasks // least)


def can_fork() -> bool:
    """A forked worker starts with all that is imported and read, but forking is safe only here."""
    return sys.platform == "linux" and threading.active_count() == 1


def _can_spawn() -> bool:
    """A new interpreter looks for modules in the current folder first, until it is told otherwise.

    It would run the checked library's `signal.py` for the standard one. Only from Python 3.11 on
    can it be told so in time.
    """
    return sys.version_info >= (3, 11) or sys.stdlib_module_names.isdisjoint(
        file.name.partition(".")[0] for file in Path.cwd().iterdir()
    )


@contextmanager
def _safe_path() -> Iterator[None]:
    """The interpreters that are started meanwhile import nothing from the current folder."""
    was_set = bool(os.environ.get(_SAFE_PATH))
    if not was_set:
        os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        if not was_set:
            del os.environ[_SAFE_PATH]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _in_workers(
    work: Callable[[Sequence[Task]], list[Result]], batches: Sequence[Sequence[Task]], workers: int
) -> Iterator[Result]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    others = set(multiprocessing.active_children())
    with _safe_path(), ProcessPoolExecutor(workers, context, _start, (work,)) as pool:
        try:
            for future in [pool.submit(_do, batch) for batch in batches]:
                yield from future.result()
        except BrokenExecutor:
            raise DoclintError(WORKER_DIED) from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _start(work: Callable[[Any], Any]) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(batch: Sequence[Any]) -> Any:
    return _work(batch)
