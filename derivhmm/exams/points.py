"""Points as they are awarded and printed."""

from collections.abc import Iterable

from flint import fmpq

from derivhmm.document.blocks import Inline
from derivhmm.exact.decimals import Decimal, to_decimals
from derivhmm.problems import Question
from derivhmm.sheets.page import Page


def in_hundredths(points: fmpq) -> Decimal:
    return to_decimals(points, 2).trimmed()


def amount(page: Page, points: fmpq) -> Inline:
    return (page.numbers.decimal(in_hundredths(points)).math,)


def out_of_text(page: Page, points: fmpq, most: fmpq) -> Inline:
    return *amount(page, points), " / ", *amount(page, most)


def points_text(page: Page, points: fmpq) -> Inline:
    return page.say("exam.point" if points == 1 else "exam.points", amount=amount(page, points)[0])


def points_of(questions: Iterable[Question]) -> fmpq:
    return sum((question.points for question in questions), fmpq(0))
