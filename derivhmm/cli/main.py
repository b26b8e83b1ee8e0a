"""The entry point. Exit status: 0 done, 1 `check` found a line that is not correct, 2 bad input or output."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from derivhmm.cli.arguments import parser
from derivhmm.errors import InputError
from derivhmm.problems import Options, language_asked_in, speaking
from derivhmm.reading.yaml_file import read_yaml

_LOADED_LATE = {"exam": "exams", "mark": "exams", "check": "check"}  # no other command needs these modules


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """By default SIGTERM ends Python on the spot, which leaves TeX running and scratch folders behind."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@_unwinding_on_sigterm()
def main(arguments: Sequence[str] | None = None) -> int:
    # Python has no stream for one that is closed. This one fails when it is written to, as a closed one should.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or io.StringIO()
    sys.stdin = sys.stdin or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(50_000)  # sheets make many small objects and hardly any cycles
    atexit.register(gc.freeze)  # so the search for cycles at exit, a tenth of a small job, is left out
    try:
        status = _run(arguments)
        sys.stdout.flush()
        return status
    except InputError as error:
        print(f"derivhmm: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Files report their own faults, so this one is standard output's. Unless it is replaced, exit fails too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        print(f"derivhmm: {error.filename or 'standard output'}: {error.strerror}", file=sys.stderr)
        return 2


def _run(arguments: Sequence[str] | None) -> int:
    grammar = parser()
    given = grammar.parse_args(arguments)
    if given.version:
        from importlib.metadata import version

        print(f"derivhmm {version('derivhmm')}")
    elif given.command is None:
        grammar.print_help()
    else:
        module = import_module(f"derivhmm.cli.{_LOADED_LATE.get(given.command, 'commands')}")
        try:
            return int(getattr(module, given.command)(given) or 0)
        except InputError as error:
            if error.language and not given.lang:
                raise
            error.language = None  # --lang goes before the file's own
            with speaking(_language_asked(given)):
                raise
    return 0


def _language_asked(given: Namespace) -> Options:
    """By --lang, or else by the first problem file."""
    path = Path(given.file or next(iter(given.files), ""))
    if not given.lang and path.is_file():
        with suppress(InputError):
            return language_asked_in(read_yaml(path).data, path.parent)
    return language_asked_in(vars(given))
