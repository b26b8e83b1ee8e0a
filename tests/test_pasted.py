"""Tables and vectors as people paste them, in problem files and in working."""

import json
from fractions import Fraction

import pytest

from derivhmm import HMM, InputError, MarkovChain, load

from .conftest import EXAMPLES

cases = pytest.mark.parametrize
STATIONARY = [{"a": "4/5", "b": "1/5"}]
TABLES = [
    "[0.9 0.1; 0.4 0.6]",
    "[0.9, 0.1; 0.4, 0.6]",
    "[0.9,0.1;0.4,0.6]",
    "[0,9 0,1; 0,4 0,6]",
    "[9/10 1/10; 2/5 3/5]",
    "[0.9 0.1;\n  0.4 0.6]",
    "[0.9 0.1\n  0.4 0.6]",
    "P = [0.9 0.1; 0.4 0.6];",
    "{{0.9, 0.1}, {0.4, 0.6}}",
    "{{9/10,1/10},\n  {2/5,3/5}}",
    r"\begin{pmatrix} 0.9 & 0.1 \\ 0.4 & 0.6 \end{pmatrix}",
    r"$P = \begin{bmatrix} \frac{9}{10} & \frac1{10} \\[2pt] \tfrac25 & \frac35 \\ \end{bmatrix}$",
    r"\left(\begin{array}{cc} 0{,}9 & 0{,}1 \\ 0{,}4 & 0{,}6 \end{array}\right)",
    r"0.9 & 0.1 \\ 0.4 & 0.6",
    "[[0.9 0.1]\n [0.4 0.6]]",
    "\n  [[0.9 0.1]\n   [0.4 0.6]]",
    "[[9.e-01 1.e-01]\n [4.e-01 6.e-01]]",
    "array([[0.9, 0.1],\n       [0.4, 0.6]], dtype=float32)",
    "np.array([[0.9, 0.1], [0.4, 0.6]])",
    "Matrix([[9/10, 1/10], [2/5, 3/5]])",
    "matrix([0.9, 0.1], [0.4, 0.6])",
    "((0.9, 0.1), (0.4, 0.6))",
    "matrix(c(0.9, 0.4, 0.1, 0.6), 2)",
    "matrix(c(0.9, 0.1, 0.4, 0.6), nrow = 2, byrow = TRUE)",
    "P <- matrix(c(0.9, 0.1, 0.4, 0.6), 2, 2, T)",
    "rbind(c(0.9, 0.1), c(0.4, 0.6))",
    "|\n  0.9\t0.1\n  0.4\t0.6",
    "|\n  0,9\t0,1\n  0,4\t0,6",
    "|\n  90%\t10%\n  40%\t60%",
    "|\n  0.9,0.1\n  0.4,0.6",
    "|\n  0,9;0,1\n  0,4;0,6",
    "|\n  from\tb\ta\n  b\t0.6\t0.4\n  a\t0.1\t0.9",
    "|\n  b    a\n  a  0.1  0.9\n  b  0.6  0.4",
    "|\n  a\t0.9\t0.1\n  b\t0.4\t0.6",
    "|\n  b\ta\n  0.1\t0.9\n  0.6\t0.4",
    "|\n  ,a,b\n  b,0.4,0.6\n  a,0.9,0.1",
    "|\n  [,1] [,2]\n  [1,]  0.9  0.1\n  [2,]  0.4  0.6",
    "|\n  2×2 Matrix{Float64}:\n  0.9  0.1\n  0.4  0.6",
    r"T^1 = \frac{1}{10}\begin{pmatrix} 9 & 1 \\ 4 & 6 \end{pmatrix}",
    "Matrix([[Rational(9, 10), 1 - Rational(9,10)], [S(2)/5, 3//5]])",
    "\n  0.9\t0.1\n  0.4\t0.6",
    "\n  0,9 0,1\n  0,4 0,6",
    "\n  a: {0.9, 0.1}\n  b: c(0.4, 0.6)",
]


def solved(run, write, text, *arguments):
    result = run("solve", write(text), "--format", "json", *arguments)
    assert result.status == 0, result.err
    return json.loads(result.out)["answers"][0]["value"]


@cases("table", TABLES)
def test_a_pasted_table_is_the_clean_one(run, write, table):
    assert solved(run, write, f"states: [a, b]\ntransition: {table}\nquestions: stationary\n") == STATIONARY


@cases("table", [table for table in TABLES if not table.startswith(("\n  a:", "P ", "$"))])
def test_the_same_forms_are_read_in_working(run, write, table):
    problem = write("states: [a, b]\ntransition: [[0.9, 0.1], [0.4, 0.6]]\n")
    assert run("check", problem, write(f"power 1: {table}\n", "answers.yaml")).status == 0
    assert run("check", problem, write(f"power 2: {table}\n", "answers.yaml")).status == 1


@cases("table", [table for table in TABLES if not table.startswith(("|", "\n"))])
def test_and_in_python_with_no_states(table):
    assert MarkovChain(table).stationary() == [{"0": Fraction(4, 5), "1": Fraction(1, 5)}]


@cases(
    "table",
    ["c(0.9, 0.4, 0.1, 0.6)", "cbind(c(0.9, 0.4), c(0.1, 0.6))", '"[0.9 0.4; 0.1 0.6]\'"', "[0.9, 0.4, 0.1, 0.6]"],
)
def test_a_table_that_could_run_either_way_is_refused(run, write, table):
    assert run("solve", write(f"states: [a, b]\ntransition: {table}\nquestions: stationary\n")).status == 2


@cases(
    "table",
    [
        "array([[0,1],[0.5,0.5]])",
        "rbind(c(0,1),c(1/2,1/2))",
        "|\n  0,1\n  0.5,0.5",
        "|\n  \ta\tb\n  a\t\t1\n  b\t0.5\t0.5",
        "|\n       a    b\n  a  0.0  1.0\n  b  0.5  0.5",
    ],
)
def test_zeros_and_empty_corners(run, write, table):
    text = f"states: [a, b]\nprior: c(1,0)\ntransition: {table}\nquestions: predict 2\n"
    assert solved(run, write, text) == {"a": "1/2", "b": "1/2"}


@cases("table", ["[1-p(1) p(1); p(2) 1-p(2)]", "1,200\t300\n400\t600", "a\tb\n0.9\t0.1"])
def test_what_could_be_misread_is_refused(table):
    with pytest.raises(InputError):
        MarkovChain(["a", "b"], table, rows="rescale")


def test_a_parameter_called_c_is_no_r_vector():
    chain = MarkovChain(["a", "b"], {"a": "c(1-c), 1 - c(1-c)", "b": "(1-c) (c)"}, let={"c": "1/3"})
    assert chain.transition.tolist() == [[Fraction(2, 9), Fraction(7, 9)], [Fraction(2, 3), Fraction(1, 3)]]


@cases(
    "written",
    [
        "{0.65, 0.35}",
        "{13/20,7/20}",
        "c(0.65, 0.35)",
        "matrix([0.65, 0.35])",
        "matrix([0.65], [0.35])",
        "array([0.65, 0.35])",
        "Matrix([[13/20], [7/20]])",
        "[0.65 0.35]",
        "(0.65, 0.35)^T",
        r"\left(\frac{13}{20}, \frac{7}{20}\right)",
        r"\langle 0.65, 0.35 \rangle",
        r"\begin{pmatrix} 0.65 \\ 0.35 \end{pmatrix}",
        r"p_1 = \frac12 \begin{pmatrix} 1.3 & 0.7 \end{pmatrix} = c(0.65, 0.35)",
    ],
)
def test_a_pasted_answer(run, write, written):
    problem = write("states: [a, b]\nprior: {0.5, 0.5}\ntransition: [[0.9, 0.1], [0.4, 0.6]]\n")
    assert run("check", problem, write(f"predict 1: {written}\npredict 0: \\frac12\n", "answers.yaml")).status == 0
    assert run("check", problem, write(f"predict 2: {written}\n", "answers.yaml")).status == 1


def test_names_left_blank_in_braces_are_no_list(run, write):
    problem = write("states: [1, 0]\nprior: [1, 0]\ntransition: [[0.9, 0.1], [0.4, 0.6]]\n")
    assert "no line is filled in" in run("check", problem, write("predict 0: {1: , 0: }\n", "answers.yaml")).err


@cases("policy", ["exact", "rescale", "as-given"])
@cases("table", ["[[0.9, 0.5], [0.1, 0.5]]", "[[0.67, 0.34], [0.33, 0.66]]", "[[0.9, 0.49], [0.1, 0.5]]"])
def test_a_table_by_columns_is_refused_with_the_right_advice(run, write, policy, table):
    result = run("solve", write(f"states: [a, b]\nrows: {policy}\ntransition: {table}\nquestions: stationary\n"))
    assert result.status == 2 and "orientation: columns" in result.err and "rescale" not in result.err


def test_that_advice_gives_the_right_answer(run, write):
    text = "states: [a, b]\nrows: rescale\ntransition: [[0.9, 0.5], [0.1, 0.5]]\nquestions: stationary\norientation: "
    assert solved(run, write, text + "columns") == [{"a": "5/6", "b": "1/6"}]
    assert solved(run, write, text + "rows") == [{"a": "7/22", "b": "15/22"}]


def test_every_table_goes_by_columns():
    transition, emission = [["0.7", "0.2"], ["0.1", "0.5"]], [["0.5", "0.1"], ["0.3", "0.2"], ["rest", "rest"]]
    keys = {"prior": [0.25, 0.75], "end": [0.2, 0.3]}
    by_columns = HMM(transition=transition, emission=emission, orientation="columns", **keys)
    by_rows = HMM(transition=list(zip(*transition)), emission=list(zip(*emission)), **keys)
    assert by_columns.to_yaml() == by_rows.to_yaml()
    with pytest.raises(InputError, match="orientation: columns"):
        HMM(alphabet="x y z", transition=by_rows.transition, emission=emission, **keys)
    with pytest.raises(InputError, match="orientation: columns"):
        HMM(transition=transition, emission=by_rows.emission, rows="rescale", **keys)
    with pytest.raises(InputError, match=r"column '0'.*remove `orientation: columns`"):
        MarkovChain([[0.9, 0.1], [0.4, 0.6]], orientation="columns")


def test_an_exam_by_columns_has_the_same_key(run, write):
    exercise = "states: [a, b]\nprior: a\nvary: {p: [0.6, 0.7, 0.8]}\nquestions: [predict 2]\n"
    keys = []
    for name, table in {"rows": "[[p, rest], [0.25, 0.75]]", "columns": "[p 0.25; rest 0.75]"}.items():
        file = write(f"{exercise}transition: {table}\norientation: {name}\n")
        assert run("exam", file, "--variants", 3, "--seed", 1, "-o", name).status == 0
        keys.append(sorted(str(load(f"{name}/variants/V0{n}/problem.yaml").solve()[0]) for n in (1, 2, 3)))
    assert keys[0] == keys[1]


@cases("data", ["[[a, b, b, a], [a, a, b]]", "[abba, aab]", "[{states: [a, b, b, a]}, a a b]"])
def test_a_chains_data_are_its_states(run, write, data):
    value = solved(run, write, f"states: [a, b]\ndata: {data}\nquestions: count\n")
    assert value["transition"] == {"a": {"a": "1/3", "b": "2/3"}, "b": {"a": "1/2", "b": "1/2"}}


def test_and_a_flat_list_is_one_sequence():
    assert MarkovChain(["a", "b"]).count(list("abba")) == MarkovChain(["a", "b"]).count(["abba"])


@cases("evidence", ["acg", "AC G", "a c g", "Ac\ng", ["ac g"]])
def test_letters_run_together_in_any_case(evidence):
    dna = HMM(alphabet="A C G T", prior="uniform", transition=[[1]], emission=[[0.1, 0.2, 0.3, 0.4]])
    assert dna.likelihood(evidence) == dna.likelihood("ACG") == Fraction(6, 1000)


def test_digits_run_together_only_in_even_blocks():
    ice_cream = load(EXAMPLES / "ice-cream.yaml").model
    assert ice_cream.likelihood("31 23 1") == ice_cream.likelihood("3 1 2 3 1")
    with pytest.raises(InputError, match="'12'"):
        ice_cream.likelihood("3 12 1")
