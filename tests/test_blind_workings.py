"""Workings that were written with no sight of the manual; and the reader on mangled ones."""

from random import Random

import pytest

from derivhmm import InputError
from tests.workings.corpus import CORPUS, first_wrong

# Its wrong products have no names and fit no quantity, so they are listed, and their sum is the first wrong line.
FOUND_LATER = {"d06.txt": 12}
PIECES = [*"=≈()[]{}<>⟨⟩|,;:.-+*/^_$&%\\'α0 \n\t", r"\frac", r"\\", r"\begin{pmatrix}", "->", "max", "∞", "/0", "log "]


@pytest.mark.parametrize("own", CORPUS, ids=lambda own: own.name)
def test_its_mistake_is_found_at_its_line_and_nearly_all_of_it_is_read(own):
    report = own.checked()
    assert first_wrong(report) == FOUND_LATER.get(own.name, own.mistake)
    assert len(own.lines_read(report)) >= len(own.calculations) - 2


def mangled(text, rng):
    for _ in range(rng.choice([1, 3, 10])):
        start, other = rng.randrange(len(text)), rng.randrange(len(text))
        piece = rng.choice(["", rng.choice(PIECES), text[other : other + rng.randrange(30)]])
        text = text[:start] + piece + text[start + rng.randrange(3) :]
    return text


@pytest.mark.parametrize("seed", range(6))
def test_a_mangled_working_gets_a_report_whose_lines_are_its_own(seed):
    rng = Random(seed)
    for own in rng.sample(CORPUS, 20):
        text = mangled(own.working, rng)
        try:
            report = own.checked(text)
        except InputError as error:
            pytest.fail(f"{error}\n{text}")
        assert all(1 <= line["source"] <= text.count("\n") + 1 for line in report["lines"] + report["skipped"])
