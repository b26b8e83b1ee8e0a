"""Timing, and running each measurement in a process of its own so that its memory can be read."""

import multiprocessing
import resource
import time

_ENOUGH = 1.0  # seconds spent on repeating one job


def timed(job):
    """The least CPU seconds of several runs, and the result. The first run also pays for imports."""
    times = []
    while len(times) < 25 and (sum(times) < _ENOUGH or (len(times) < 2 and sum(times) < 4 * _ENOUGH)):
        result, begun = None, time.process_time()
        result = job()
        times.append(time.process_time() - begun)
    return min(times), result


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def apart(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_header(*cells):
    print_row(*cells)
    print_row(*["---"] * len(cells))


def seconds(amount):
    return f"{amount:.2g}" if amount < 10 else f"{amount:.0f}"
