"""The lecture's robot, on any map."""

from itertools import permutations
from typing import Any

from derivhmm import limits
from derivhmm.domains.markov.model.markov_model import Cell, Grid, Sensor
from derivhmm.errors import InputError, Message, quoted
from derivhmm.exact.values import Matrix, Ratio, Vector
from derivhmm.reading.containers import as_list
from derivhmm.reading.fields import as_text
from derivhmm.reading.labels import Labels

DIRECTIONS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
BITS = len(DIRECTIONS)


def wall_letters(bits: str) -> str:
    return "".join(letter for letter, bit in zip(DIRECTIONS, bits) if bit == "1")


def _readings() -> Labels:
    labels = [f"{code:04b}" for code in range(2**BITS)]
    aliases = {
        "".join(order).casefold().replace("w", west): code
        for code, label in enumerate(labels)
        for order in permutations(wall_letters(label) or ["none"])
        for west in "wo"
    }
    return Labels(labels, "reading", aliases)


READINGS = _readings()


def read_map(raw: Any) -> list[str]:
    items = as_list(raw)
    lines = as_text(raw).splitlines() if items is None else map(as_text, items)
    rows = [row for line in lines if (row := line.strip())]
    for number, row in enumerate(rows, 1):
        if stray := row.replace(".", "").replace("#", ""):
            cause = Message("map-lines-joined") if stray[0] == " " else ""
            raise InputError("map-character", number=number, stray=quoted(stray[0]), advice=cause)
    free = sum(row.count(".") for row in rows)
    if not free:
        raise InputError("map-full")
    limits.at_most(limits.STATES, free, "free cells")
    limits.at_most(10 * limits.STATES, len(rows) * max(map(len, rows)), "cells in the map")
    return rows


def free_cells(rows: list[str]) -> tuple[Cell, ...]:
    return tuple((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == ".")


def cell_labels(rows: list[str]) -> Labels:
    return Labels((f"r{r + 1}c{c + 1}" for r, c in free_cells(rows)), "state")


def reading_chances(error: Ratio) -> Vector:
    """(1-ε)^(4-d) ε^d, for d wrong bits."""
    right = error.den - error.num
    return Vector(tuple(right ** (BITS - wrong) * error.num**wrong for wrong in range(BITS + 1)), error.den**BITS)


def robot(rows: list[str], error: Ratio) -> tuple[Matrix, Sensor, Grid]:
    """The transition table, the sensor and the map."""
    cells, one = free_cells(rows), error.den**0
    indices = {cell: index for index, cell in enumerate(cells)}
    chances = reading_chances(error)
    moves, emissions, stuck = [], [], []
    for index, (r, c) in enumerate(cells):
        around = [indices.get((r + down, c + across)) for down, across in DIRECTIONS.values()]
        reachable = [neighbour for neighbour in around if neighbour is not None]
        if not reachable:
            stuck.append(index)
        moves.append(Vector(Vector.indicator(len(cells), reachable or [index], one).nums, one * (len(reachable) or 1)))
        walls = int("".join("01"[neighbour is None] for neighbour in around), 2)
        wrong_bits = ((walls ^ code).bit_count() for code in range(2**BITS))
        emissions.append(Vector(tuple(chances.nums[wrong] for wrong in wrong_bits), chances.den))
    grid = Grid(len(rows), max(map(len, rows)), cells, tuple(stuck), error)
    return Matrix(tuple(moves)), Sensor("", READINGS, Matrix(tuple(emissions))), grid
