"""The same jobs on the fastest exact tools that can be had off the shelf. Each returns what JSON would hold."""

import sympy
from gmpy2 import mpq
from sympy.polys.matrices import DomainMatrix


def columns_of(transition):
    return [[(i, row[j]) for i, row in enumerate(transition) if row[j]] for j in range(len(transition))]


def forward(start, transition, emission, evidence):
    """Textbook, on whatever numbers it is given; `start` is for time 0."""
    vector, columns = start, columns_of(transition)
    for seen in evidence:
        vector = [row[seen] * sum(vector[i] * move for i, move in column) for column, row in zip(columns, emission)]
    return vector


def rationals(table):
    return [[mpq(entry) for entry in row] for row in table]


def likelihood(start, transition, emission, evidence):
    return str(sum(forward(rationals([start])[0], rationals(transition), rationals(emission), evidence)))


def viterbi(start, transition, emission, evidence):
    """The joint probability alone: the peer is spared the posterior, which needs the likelihood too."""
    start, transition, emission = rationals([start])[0], rationals(transition), rationals(emission)
    states, pointers = range(len(start)), []
    column = forward(start, transition, emission, evidence[:1])
    for seen in evidence[1:]:
        best = [max((column[i] * transition[i][j], i) for i in states) for j in states]
        column = [value * row[seen] for (value, _), row in zip(best, emission)]
        pointers.append([before for _, before in best])
    path = [column.index(max(column))]
    for winners in reversed(pointers):
        path.append(winners[path[-1]])
    return str(max(column)), path[::-1]


def normalised(vector):
    total = sum(vector)
    return [entry / total for entry in vector]


def filter_and_smooth(start, transition, emission, evidence):
    belief, transition, emission = rationals([start])[0], rationals(transition), rationals(emission)
    columns, rows = columns_of(transition), columns_of(list(zip(*transition)))
    beliefs, smoothed, message = [], [], [mpq(1)] * len(start)
    for seen in evidence:
        belief = normalised(
            [row[seen] * sum(belief[i] * move for i, move in own) for own, row in zip(columns, emission)]
        )
        beliefs.append(belief)
    for belief, seen in zip(beliefs[::-1], evidence[::-1]):
        smoothed.append(normalised([f * b for f, b in zip(belief, message)]))
        weighted = [row[seen] * b for row, b in zip(emission, message)]
        message = [sum(weighted[j] * move for j, move in own) for own in rows]
    return [[list(map(str, vector)) for vector in vectors] for vectors in (beliefs, smoothed[::-1])]


def in_integers(table, ring):
    """A table of formulas, scaled to integer coefficients, on which sympy's rings are fastest."""
    known = {entry: sympy.sympify(entry) for row in table for entry in row}
    scale = sympy.ilcm(1, *(formula.as_numer_denom()[1] for formula in known.values()))
    return [[ring(sympy.expand(scale * known[entry])) for entry in row] for row in table], scale


def divided(vector):
    total = sum(vector)
    return ["({})/({})".format(*entry.cancel(total)) for entry in vector]


def symbolic_filter(names, start, transition, emission, evidence):
    """The job on sympy's sparse polynomial ring, dividing once. Reading the tables is left out of it."""
    ring = sympy.ring(names, sympy.ZZ)[0]
    (start,), transition, emission = (in_integers(table, ring)[0] for table in ([start], transition, emission))
    return lambda: divided(forward(start, transition, emission, evidence))


def stationary(transition):
    """The job on DomainMatrix, likewise."""
    domain = sympy.ZZ[sympy.Symbol("eps")]
    table, scale = in_integers(transition, domain.ring)
    shape = (len(table), len(table))
    balance = DomainMatrix(table, shape, domain).transpose() - DomainMatrix.eye(shape, domain).to_dense() * domain(
        scale
    )
    return lambda: divided(balance.nullspace().to_list()[0])
