"""One job for each paper or student, spread over the processor's cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from multiprocessing import parent_process
from threading import Thread
from typing import TypeVar

from tqdm import tqdm

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_BATCH = 10
_MOST_WORKERS = 4


def progress(items: Iterable[_Item], count: int) -> Iterator[_Item]:
    """Shown only in a terminal, and only once a run has taken a second."""
    yield from tqdm(items, total=count, delay=1, disable=None, leave=False)


def _each(job: Callable[[_Item], _Result], items: list[_Item]) -> list[_Result]:
    return list(map(job, items))


def _end_with_parent() -> None:
    """A worker whose parent is killed would otherwise wait for work for ever."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def _pooled(job: Callable[[_Item], _Result], items: Iterator[_Item], workers: int) -> Iterator[_Result]:
    """Unlike `Executor.map`, this takes items only a little ahead, so results flow while items are still being made."""
    pending: deque[Future[list[_Result]]] = deque()
    pool = ProcessPoolExecutor(workers, initializer=_end_with_parent)
    try:
        while batch := list(islice(items, _BATCH)):
            pending.append(pool.submit(_each, job, batch))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        for future in pending:
            yield from future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def in_parallel(job: Callable[[_Item], _Result], items: Iterable[_Item], count: int) -> Iterator[_Result]:
    """The results, in the order of the items."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, count // (3 * _BATCH))
    return progress(_pooled(job, iter(items), workers) if workers > 1 else map(job, items), count)
