"""Files that a command writes again and again, but that a person may also edit or add to.

A record beside them has the digest of each as it was written. Only a file that still has it is replaced or deleted.
"""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from derivhmm.errors import InputError, Message
from derivhmm.textfiles import about, read_bytes, write_whole


def _digest(content: str | bytes) -> str:
    return sha256(content.encode() if isinstance(content, str) else content).hexdigest()


class Outputs:
    def __init__(self, record: Path) -> None:
        self.record = record
        self.digests: dict[str, list[str]] = {}
        if record.exists():
            with about(record):
                try:
                    self.digests = {name: list(own) for name, own in json.loads(read_bytes(record)).items()}
                except (ValueError, TypeError, AttributeError):
                    raise InputError("record-damaged") from None

    def _name(self, path: Path) -> str:
        return path.relative_to(self.record.parent).as_posix()

    def _is_as_written(self, path: Path) -> bool:
        with about(path):
            return path.is_file() and _digest(path.read_bytes()) in self.digests.get(self._name(path), ())

    def require_replaceable(self, paths: Iterable[Path]) -> None:
        for path in paths:
            with about(path):
                if path.exists() and not self._is_as_written(path) and (path.is_dir() or path.stat().st_size):
                    cause = Message("was-edited" if self._name(path) in self.digests else "not-from-earlier-run")
                    raise InputError("output-kept", cause=cause)

    def write(self, files: Mapping[Path, str | bytes]) -> None:
        self.require_replaceable(files)
        # The record goes first and keeps the digest before, so that it holds wherever a run is stopped.
        for path, content in files.items():
            before = [_digest(path.read_bytes())] if path.exists() else []
            self.digests[self._name(path)] = [*before, _digest(content)]
        write_whole(self.record, json.dumps(self.digests, indent=1))
        for path, content in files.items():
            write_whole(path, content)

    def delete_if_unchanged(self, paths: Iterable[Path]) -> None:
        for path in filter(self._is_as_written, paths):
            with about(path):
                path.unlink()
