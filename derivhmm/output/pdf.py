"""PDF, by the user's own TeX engine, with shell escape off."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from derivhmm.document.maths.tex import unsettable
from derivhmm.errors import InputError, Message

ENGINES = ("pdflatex", "lualatex", "xelatex")
_PACKAGES = "texlive-latex-recommended texlive-pictures texlive-lang-italian lmodern"
_INSTALL = Message("install-tex", packages=_PACKAGES)
_SECONDS = 3600


def run_engine(source: str) -> tuple[bytes, str]:
    """The PDF, and the engine's log."""
    if foreign := unsettable(source):
        raise InputError("pdf-script", foreign=" ".join(foreign[:10]))
    engine = next(filter(None, map(shutil.which, ENGINES)), None)
    if engine is None:
        raise InputError("no-tex", install=_INSTALL)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sheet.tex").write_text(source, encoding="utf-8")
        command = [engine, "-no-shell-escape", "-interaction=batchmode", "-halt-on-error", "sheet.tex"]
        settings = os.environ | {"openin_any": "p", "openout_any": "p"}
        try:
            run = subprocess.run(
                command, cwd=folder, env=settings, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise InputError("tex-too-slow", name=Path(engine).name, seconds=_SECONDS) from None
        log_file, pdf = Path(folder, "sheet.log"), Path(folder, "sheet.pdf")
        log = (log_file.read_bytes() if log_file.exists() else run.stdout + run.stderr).decode(errors="replace")
        if run.returncode or not pdf.exists():
            cause = (re.findall("^! (.*)", log, re.MULTILINE) or log.strip().splitlines()[-1:] or ["no message"])[0]
            advice = _INSTALL if re.search("not found|Unknown option|not loadable", cause) else ""
            raise InputError("tex-stopped", name=Path(engine).name, cause=cause, advice=advice)
        return pdf.read_bytes(), log


def compiled(source: str) -> bytes:
    return run_engine(source)[0]
