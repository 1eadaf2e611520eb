"""Spreading work over the cores. The results, and their order, are those of one process."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from doclint.errors import DoclintError

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 16
"""With fewer, starting a worker costs more than it saves."""
_MAX_DEFAULT_WORKERS = 8
_CHUNK = 8

_work: Callable[[Any], Any]


def spread(work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int) -> Iterator[Result]:
    """`map(work, tasks)` on up to `jobs` processes; with 0, one to a core."""
    workers = min(jobs or min(_cores(), _MAX_DEFAULT_WORKERS), len(tasks) // _TASKS_PER_WORKER)
    return _in_workers(work, tasks, workers) if workers > 1 else map(work, tasks)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _in_workers(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int
) -> Iterator[Result]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # A forked worker starts with all that is imported and read; forking is safe only on Linux,
    # and only from a process with one thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, context, _start, (work,)) as pool:
        try:
            chunks = [tasks[i : i + _CHUNK] for i in range(0, len(tasks), _CHUNK)]
            for future in [pool.submit(_do, chunk) for chunk in chunks]:
                yield from future.result()
        except BrokenExecutor:
            raise DoclintError(
                "a worker process died, perhaps for lack of memory; try again with --jobs 1"
            ) from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(chunk: Sequence[Any]) -> list[Any]:
    return [_work(task) for task in chunk]
