"""Files in and out."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from derivhmm import limits
from derivhmm.errors import InputError


@contextmanager
def about(path: str | Path) -> Iterator[None]:
    """Name the file in any error raised inside, the system's own included."""
    try:
        try:
            yield
        except OSError as error:
            raise InputError(error.strerror or str(error)) from None
        except UnicodeEncodeError:
            raise InputError("cannot-encode") from None
    except InputError as error:
        error.file = error.file or str(path)
        raise


def read_bytes(path: str | Path) -> bytes:
    with about(path), open(path, "rb") as file:
        content = file.read(limits.FILE_BYTES + 1)
        limits.at_most(limits.FILE_BYTES, len(content), "bytes or more in the file")
        return content


def read_text(path: str | Path) -> str:
    with about(path):
        return decoded(read_bytes(path))


def decoded(content: bytes) -> str:
    """UTF-8, else the Western encoding in which Windows saves; or whatever a byte order mark says."""
    # With a sample of one character, nothing is guessed from the content: the first encoding that fits is taken.
    encodings = ["utf_8", "utf_16", "utf_32", "cp1252"]
    found = from_bytes(content, steps=1, chunk_size=1, cp_isolation=encodings, preemptive_behaviour=False).best()
    if found is None or "\0" in str(found):
        raise InputError("cannot-decode")
    return str(found)


def write_whole(path: str | Path, content: str | bytes) -> None:
    """The file gets all of the content, or stays as it was. Its permissions are kept."""
    with about(path):
        target = Path(path).resolve()
        data = content.encode() if isinstance(content, str) else content
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or device; a folder is refused here
            return
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".derivhmm-") as scratch:
            Path(scratch, "part").write_bytes(data)
            if target.exists():
                shutil.copymode(target, Path(scratch, "part"))
            os.replace(Path(scratch, "part"), target)
