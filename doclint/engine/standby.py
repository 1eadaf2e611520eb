"""A second process that gets ready to check while the first goes through the cache.

Loading the parsers and the dictionary takes as long as finding out which few pages have changed,
so a cached run does both at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from doclint.engine.cache.store import Store
from doclint.engine.checker import Checker, PageTask
from doclint.engine.lookups import Lookups
from doclint.engine.modules import IndexedSource, ModuleSummaries
from doclint.engine.pairing import Pairer
from doclint.engine.pool import WORKER_DIED, become_worker, can_fork, parallel_batches, worker_count
from doclint.engine.results import PageResult
from doclint.engine.selection import Selection
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError
from doclint.readers.registry import reader_for

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

CheckPages = Callable[[Sequence[PageTask]], Iterable[PageResult]]

_SOURCE = '''
def f(x=1):
    """Returns the input.

    Args:
        x (int, optional): The input value. Default: 1.
    """
'''
_PAGE = """
.. py:function:: lib.f(x=1)

    返回输入。

    参数：
        - **x** (int，可选) - 输入的值。默认值为 1。
"""


@contextmanager
def page_checker(
    checker: Checker, modules: ModuleSummaries, jobs: int, *, expects_few: bool
) -> Iterator[CheckPages]:
    """A function, for one call, that checks pages in the quickest way for their number."""
    if not (expects_few and can_fork() and worker_count(jobs) > 1):
        yield lambda tasks: parallel_batches(checker.check_pages, tasks, jobs)
        return
    import multiprocessing

    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    process = context.Process(target=_stand_by, args=(checker, modules, theirs), daemon=True)
    process.start()
    theirs.close()

    def check(tasks: Sequence[PageTask]) -> Iterable[PageResult]:
        if tasks and worker_count(jobs, len(tasks)) <= 1:
            return _ask(ours, tasks, modules)
        process.kill()
        return parallel_batches(checker.check_pages, tasks, jobs)

    try:
        yield check
    finally:
        process.kill()
        process.join()
        ours.close()


def _ask(
    connection: Connection, tasks: Sequence[PageTask], modules: ModuleSummaries
) -> list[PageResult]:
    try:
        connection.send((tasks, modules.fresh))
        answer: list[PageResult] | Exception = connection.recv()
    except (EOFError, OSError):
        raise DoclintError(WORKER_DIED) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _stand_by(checker: Checker, modules: ModuleSummaries, connection: Connection) -> None:
    become_worker()
    warm_up(checker)
    tasks, summaries = connection.recv()
    modules.adopt(summaries)
    try:
        connection.send(checker.check_pages(tasks))
    except Exception as error:
        connection.send(error)


def warm_up(checker: Checker) -> None:
    """Checking a sample loads all that checking needs, whatever that is."""
    sample = Workspace(MemoryTree({"lib/__init__.py": _SOURCE}), MemoryTree({"f.rst": _PAGE}))
    preset = checker.pairer.preset
    store = Store()
    source = IndexedSource(sample, preset, store)
    pairer, lookups = (
        Pairer(sample, preset, source.index, {}),
        Lookups(sample, preset, source, store),
    )
    if reader_for("f.rst", preset) is None:
        return
    sampler = Checker(pairer, lookups, checker.rules, Selection(), False)
    with suppress(DoclintError):  # A broken preset is reported when the real work meets it.
        sampler.check_pages([PageTask("f.rst", frozenset())])
