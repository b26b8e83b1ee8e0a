"""Evaluates printed TeX on Fractions, sharing no code with the library.

A value is a Fraction or a tuple of rows. A vector is one column.
"""

import re
from fractions import Fraction
from math import floor, isqrt

LAYOUT = re.compile(
    r"\\(?:dhbreak|allowbreak|dhshrink|[bB]igg?[lr]?|left|right|underline|underbrace|quad|displaystyle)(?![a-zA-Z])"
    r"|\\everymath\{\\displaystyle\}|\\rule\[[^]]*\]\{[^}]*\}\{[^}]*\}|\[\d+pt\]|(?<!\\)\\[ ,;!]|\{\}"
)
TOKEN = re.compile(r"\d+(?:\.\d+)?|\\(?:begin|end)\{pmatrix\}|\\[a-zA-Z]+|\\.|\S")
BEGIN, END = r"\begin{pmatrix}", r"\end{pmatrix}"
OPENERS = {"{": "}", "(": ")", "[": "]", r"\langle": r"\rangle", BEGIN: END}
FUNCTIONS = {r"\frac", r"\max", r"\sqrt"}
NAME = re.compile(r"[a-zA-Z]|\\(?:alpha|beta|gamma|delta|xi|pi|lambda|varepsilon|infty|mathbf|text|in)")
APPROX = r"\approx"
DECIMAL = re.compile(r"(?:\{ )?(?:- )?[\d.]+(?: \\times \{ 10 \} \^ \{ (?:- )?\d+ \})?(?: \})?")


def arguments(tex, start, count):
    """The `count` brace groups that begin at `start`."""
    groups, depth = [], 0
    for brace in re.compile(r"\\.|[{}]").finditer(tex, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if brace[0] == "}" and depth == 0:
            groups.append(tex[start + 1 : brace.start()])
            start = brace.end()
            if len(groups) == count:
                return groups
    raise ValueError(f"unbalanced braces: {tex[start : start + 200]}")


def macros(tex, name, count):
    return [arguments(tex, use.end(), count) for use in re.finditer(rf"\\{name}(?=\{{)", tex)]


def sides(tex):
    """Splits a line at its outermost = and ≈, into (sign before, tokens)."""
    for brace in reversed(list(re.finditer(r"\\underbrace", tex))):
        end = brace.end() + len(arguments(tex, brace.end(), 1)[0]) + 2
        caption = tex.index("{", end)
        tex = tex[:end] + tex[caption + len(arguments(tex, caption, 1)[0]) + 2 :]
    tex = LAYOUT.sub(" ", tex.replace("{,}", ".").replace("$", "")).strip()
    # Braces round a whole formula only keep it on one line.
    if tex.startswith("{") and arguments(tex, 0, 1) == [tex[1:-1]]:
        tex = tex[1:-1]
    found, depth = [(None, [])], 0
    for token in TOKEN.findall(tex):
        depth += (token in OPENERS) - (token in OPENERS.values())
        if depth == 0 and token in ("=", APPROX):
            found.append((token, []))
        else:
            found[-1][1].append(token)
    return found


def evaluate(tokens, point):
    """The value, or None if a name is not in `point`. Anything else unreadable raises, so it is never skipped."""
    if not tokens or any(NAME.fullmatch(token) and token not in point for token in tokens):
        return None
    reader = Reader(tokens, point)
    value = reader.sum()
    reader.take("")
    return value


def is_result(tokens):
    """Whether only decimals are left, with nothing to work out."""
    return set(DECIMAL.sub("", " ".join(tokens)).split()) <= {r"\langle", r"\rangle", BEGIN, END, ",", ";", "&", r"\\"}


def entries(value):
    return [entry for row in value for entry in row] if isinstance(value, tuple) else [value]


def rounded(value, digits):
    """To significant digits, half up."""
    if value <= 0:
        return value and -rounded(-value, digits)
    unit = Fraction(10) ** ((value.numerator.bit_length() - value.denominator.bit_length()) * 30103 // 100000 - 2)
    while unit * 10 <= value:
        unit *= 10
    unit /= 10 ** (digits - 1)
    return floor(value / unit + Fraction(1, 2)) * unit


def root(value):
    return Fraction(isqrt(floor(value * 10**120)), 10**60)


def times(a, b):
    if not isinstance(a, tuple):
        return tuple(tuple(a * entry for entry in row) for row in b) if isinstance(b, tuple) else a * b
    if not isinstance(b, tuple):
        return times(b, a)
    return tuple(tuple(sum(x * y for x, y in zip(row, column, strict=True)) for column in zip(*b)) for row in a)


class Reader:
    """Recursive descent. Products, written or implied, and quotients go from left to right."""

    def __init__(self, tokens, point):
        self.rest, self.point = ["", *reversed(tokens)], point

    def skip(self, *tokens):
        return self.rest.pop() if self.rest[-1] in tokens else None

    def take(self, token):
        if self.skip(token) is None:
            raise ValueError(f"expected {token!r} before {' '.join(reversed(self.rest))}")

    def list(self, *separators):
        values = [self.sum()]
        while self.skip(*separators):
            values.append(self.sum())
        return tuple(values)

    def sum(self):
        value = times(-1, self.product()) if self.skip("-") else self.product()
        while sign := self.skip("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def product(self):
        value = self.power()
        while True:
            if self.skip(r"\div", "/"):
                value = times(value, 1 / self.power())
            elif self.skip(r"\cdot", r"\times") or self.rest[-1] in {*OPENERS, *FUNCTIONS, *self.point}:
                value = times(value, self.power())
            else:
                return value

    def power(self):
        value = self.atom()
        return value ** self.atom() if self.skip("^") else value

    def atom(self):
        token = self.rest.pop()
        if token == r"\frac":
            return times(self.atom(), 1 / self.atom())
        if token == r"\sqrt":
            return root(self.atom())
        if token == r"\max":
            self.take("(")
            value, token = max(self.list(",", ";")), "("
        elif token == r"\langle":
            value = tuple((entry,) for entry in self.list(",", ";"))
        elif token == BEGIN:
            value = (self.list("&"),)
            while self.skip(r"\\"):
                value += (self.list("&"),)
        elif token in OPENERS:
            value = self.sum()
        else:
            return self.point[token] if token in self.point else Fraction(token)
        self.take(OPENERS[token])
        return value
