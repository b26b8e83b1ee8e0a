"""An exam's folder: written whole or not at all, and never over another."""

import json
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from flint import fmpq

from derivhmm.errors import InputError
from derivhmm.exams.marking.sitting import Gaps
from derivhmm.exams.setting.exam import KEY_COLUMNS, Exam
from derivhmm.exams.setting.exercise import Exercise
from derivhmm.exams.spreadsheets import as_csv
from derivhmm.problems import Problem
from derivhmm.problems.domain import DomainOf
from derivhmm.reading.yaml_file import as_yaml, read_yaml
from derivhmm.textfiles import about, read_bytes

FORMAT = 1
MANIFEST = "exam.json"


def require_room(folder: Path, force: bool) -> None:
    with about(folder):
        if not folder.exists() or not any(folder.iterdir()):
            return
        if not (folder / MANIFEST).exists():
            raise InputError("folder-not-empty")
        if not force:
            raise InputError("folder-has-exam")


def write_exam(folder: Path, exam: Exam, seed: str, more: Mapping[str, bytes], force: bool) -> Path | None:
    """Returns where an exam that was there before has gone."""
    manifest: dict[str, object] = {"format": FORMAT, "id": exam.id, "seed": seed, "exercises": exam.exercises}
    manifest |= {"variants": list(exam.variants), "gaps": exam.gaps}
    files: dict[str, str | bytes] = {
        MANIFEST: json.dumps(manifest, ensure_ascii=False, indent=1) + "\n",
        "exam.tex": exam.papers,
        "solutions.tex": exam.solutions,
        "key.csv": as_csv([KEY_COLUMNS, *exam.key]),
        "responses-template.csv": as_csv([["student", "variant", *exam.columns]]),
        **({"moodle.xml": exam.moodle} if exam.moodle else {}),
        **more,
    }
    for code, own in exam.variants.items():
        files |= {f"variants/{code}/{name}.yaml": as_yaml(data) for name, data in own.items()}
    target, earlier = folder.resolve(), None
    with about(folder):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".derivhmm-") as scratch:
            for name, content in files.items():
                file = Path(scratch, "exam", name)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.encode() if isinstance(content, str) else content)
            require_room(folder, force)
            if (target / MANIFEST).exists():
                backups = (target.with_name(f"{target.name}.replaced-{number}") for number in count(1))
                earlier = target.rename(next(backup for backup in backups if not backup.exists()))
            elif target.exists():
                target.rmdir()
            Path(scratch, "exam").rename(target)
    return earlier


class StoredVariant(NamedTuple):
    code: str
    problem: Problem
    penalty: fmpq


@lru_cache(maxsize=64)
def _variant(path: Path, domain_of: DomainOf) -> tuple[Problem, fmpq]:
    """The problem, and its penalty."""
    file = read_yaml(path)
    with file.locating():
        exercise = Exercise(path.stem, file.data, domain_of)
        return exercise.read(file.data), exercise.settings.penalty


@dataclass(frozen=True)
class ExamFolder:
    folder: Path
    domain_of: DomainOf
    id: str  # empty where the exam has none
    names: tuple[str, ...]
    codes: Mapping[int, str]
    penalty: fmpq | None  # in place of the exercises' own

    def _read(self, code: str, exercise: str) -> StoredVariant:
        problem, penalty = _variant(self.folder / "variants" / code / f"{exercise}.yaml", self.domain_of)
        return StoredVariant(code, problem, penalty if self.penalty is None else self.penalty)

    @property
    def exercises(self) -> dict[str, Problem]:
        """The first variant of each."""
        return {name: self._read(next(iter(self.codes.values())), name).problem for name in self.names}

    def variant(self, typed: str, exercise: str) -> StoredVariant | None:
        """`V03` may be typed as v3 or 3, and left out where there is only one paper."""
        match = re.fullmatch(r"(?i)v?\s?([0-9]{1,6})", typed or ("1" if len(self.codes) == 1 else ""))
        code = match and self.codes.get(int(match[1]))
        return self._read(code, exercise) if code else None


def open_exam(folder: Path, domain_of: DomainOf, penalty: fmpq | None = None) -> tuple[ExamFolder, Gaps]:
    """The exam, and the lines that its Moodle gaps stand for."""
    with about(folder):
        if not (folder / MANIFEST).is_file():
            raise InputError("not-an-exam", manifest=MANIFEST)
    content = read_bytes(folder / MANIFEST)
    _variant.cache_clear()
    with about(folder / MANIFEST):
        try:
            manifest = json.loads(content)
            if manifest["format"] <= FORMAT and manifest["variants"] and manifest["exercises"]:
                codes = {int(code[1:]): str(code) for code in manifest["variants"]}
                names = tuple(map(str, manifest["exercises"]))
                exam = ExamFolder(folder, domain_of, str(manifest.get("id", "")), names, codes, penalty)
                return exam, dict(manifest["gaps"])
        except (ValueError, KeyError, TypeError):
            raise InputError("manifest-damaged") from None
        raise InputError("exam-too-new", format=int(manifest["format"]))
