"""A sheet with one figure of its working changed, and the line of the file that this changes."""

from dataclasses import fields, is_dataclass, replace
from itertools import dropwhile

from derivhmm.document.blocks import Boxed, Figure, Line, Section, Table
from derivhmm.document.maths.nodes import Digits, Glyph, Marked, Row, Script, Under
from derivhmm.output.templates import rendered
from derivhmm.problems import solve
from derivhmm.sheets.sheet import Sheet


class Falsifier:
    """Counts the figures of a document as it goes through them, and changes the one whose number is `chosen`."""

    def __init__(self, chosen=None, change=None, draws=True):
        self.chosen, self.change, self.draws, self.count = chosen, change, draws, 0

    def blocks(self, node):
        if isinstance(node, Line):
            return replace(node, right=self.maths(node.right))
        if isinstance(node, Boxed):
            return Boxed(tuple(self.after_its_name(part) for part in node.text))
        if isinstance(node, Table):
            return replace(node, rows=[[row[0], *map(self.maths, row[1:])] for row in node.rows])
        if isinstance(node, Figure):
            return node if self.draws or node.graph else replace(node, instead=self.blocks(node.instead))
        if isinstance(node, Section):
            return replace(node, solution=self.blocks(node.solution))
        if isinstance(node, list):
            return list(map(self.blocks, node))
        return replace(node, blocks=self.blocks(node.blocks)) if hasattr(node, "blocks") else node

    def after_its_name(self, part):
        if not isinstance(part, Row):
            return part
        value = tuple(dropwhile(lambda item: item not in (Glyph("="), Glyph("≈")), part.items))
        return Row(part.items[: len(part.items) - len(value)] + self.maths(value))

    def maths(self, node):
        if isinstance(node, Digits):
            self.count += 1
            return Digits(self.change(node.text)) if self.count - 1 == self.chosen else node
        if isinstance(node, tuple):
            return tuple(map(self.maths, node))
        if isinstance(node, Script | Under):  # their small print is indices and notes
            name = fields(node)[0].name
            return replace(node, **{name: self.maths(getattr(node, name))})
        if not is_dataclass(node) or (isinstance(node, Marked) and node.mark == "bold"):
            return node
        return replace(node, **{own.name: self.maths(getattr(node, own.name)) for own in fields(node)})


def first_digit(text):
    """The first that is not 0, or else the last, becomes another."""
    place = next((place for place, char in enumerate(text) if char in "123456789"), len(text) - 1)
    return text[:place] + "4567892345"[int(text[place])] + text[place + 1 :]


def last_digit(text):
    return text[:-1] + str((int(text[-1]) + 5) % 10)


class Sheets:
    def __init__(self, problem, **options):
        self.options = problem.options.changed(options)
        self.part = Sheet(solve(problem._problem, self.options), self.options).part()
        self.text, self.draws = rendered(self.part, self.options), self.options.format == "latex"
        (counter := Falsifier(draws=self.draws)).blocks(self.part)
        self.figures = counter.count

    def falsified(self, figure, change):
        """The text, and the number of the first line that differs."""
        text = rendered(Falsifier(figure, change, self.draws).blocks(self.part), self.options)
        pairs = zip(self.text.splitlines(), text.splitlines())
        return text, next(number for number, (true, false) in enumerate(pairs, 1) if true != false)
