"""Networks from BIF, XMLBIF and pgmpy, and what is refused in them."""

import json
from itertools import product
from random import Random

import pytest
from pgmpy.factors.discrete import TabularCPD
from pgmpy.inference import DBNInference, VariableElimination
from pgmpy.models import DiscreteBayesianNetwork, DynamicBayesianNetwork
from pgmpy.readwrite import BIFWriter, XMLBIFWriter
from sympy import Rational

from derivhmm import InputError, Network, load
from tests.networks.files import BIF, FILES, XMLBIF, YAML

cases = pytest.mark.parametrize
QUESTION = "P(Rain, Hose | Grass=wet)"
WET = {"none": (30, 22.5), "light": (24, 121.5), "heavy": (19.8, 162)}  # thousandths of P(Rain, Hose, wet), by hand
POSTERIOR = {
    rain: {hose: Rational(str(own)) / Rational("379.8") for hose, own in zip(("on", "off"), row)}
    for rain, row in WET.items()
}


@cases("name", FILES)
@cases("saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")], ids=["plain", "windows"])
def test_each_kind_of_file_gives_the_same_answer(write, name, saved):
    assert load(write(saved(FILES[name]), name)).ask(QUESTION) == POSTERIOR


def test_rows_may_be_named_by_events():
    rows = {"+s +r": 0.99, "+s -r": 0.9, "¬s, r": 0.8, "-s -r": 0}
    network = Network({"S": {"table": 0.5}, "R": {"table": 0.5}, "W": {"given": ["S", "R"], "table": rows}})
    assert [network.ask(f"P(w | {given})") for given in ("s, ¬r", "¬s, r")] == [Rational(9, 10), Rational(4, 5)]


@cases("values", [["0", "1"], ["absent", "present"], ["negative", "positive"], ["d0", "d1"], ["no", "yes"]])
def test_a_name_in_lower_case_is_the_value_that_says_yes_though_it_comes_second(values):
    assert Network({"Disease": {"values": values, "table": [0.99, 0.01]}}).ask("P(+d)") == Rational(1, 100)


def test_a_default_row_fills_those_that_are_left_out(write):
    text = BIF.replace("(none, off)", "default")
    assert load(write(text, "garden.bif")).ask(QUESTION) == POSTERIOR


def test_a_problem_file_names_a_network_beside_it_and_an_exam_stores_it(run, write, tmp_path):
    (tmp_path / "course").mkdir()
    write(BIF, "course/garden.bif")
    path = write(f"network: garden.bif\nquestions: ['{QUESTION}']", "course/problem.yaml")
    assert load(path).solve()[0] == POSTERIOR
    assert run("exam", path, "-o", "june").status == 0
    (tmp_path / "course/garden.bif").unlink()
    assert load(next(tmp_path.glob("june/variants/*/*.yaml"))).solve()[0] == POSTERIOR


def test_a_row_that_its_own_digits_explain_is_rescaled_and_the_sheet_says_so(run, write):
    path = write(BIF.replace("0.5, 0.3, 0.2", "0.3333, 0.3333, 0.3333"), "garden.bif")
    assert load(path).ask("P(Rain=none)") == Rational(1, 3)
    assert "divided by their sums" in " ".join(run("solve", path, "--ask", "P(Rain)").out.split())
    assert "divided by their sums" not in run("solve", write(BIF, "clean.bif"), "--ask", "P(Rain)").out


@cases(
    ("name", "old", "new", "line", "cause"),
    [
        ("garden.yaml", "      light off: [0.45, 0.55]\n", "", 7, "light off"),
        ("garden.yaml", "table: [0.1, 0.9]", "table: {on,on: 0.1}", 3, "commas"),
        ("garden.yaml", "[Rain, Hose]", "[Rain, Hoes]", 6, "Hoes"),
        ("garden.yaml", "off], table: [0.1, 0.9]", "off], given: Grass, table: {wet: 0.1, dry: 0.2}", 6, "cycle"),
        ("garden.yaml", "[0.8, 0.2]", "[0.8, 0.3]", 10, "1.1"),
        ("garden.bif", "  (light, off) 0.45, 0.55;\n", "", 18, "light off"),
        ("garden.bif", "Rain, Hose )", "Rain, Hoes )", 18, "Hoes"),
        ("garden.bif", "( Hose ) {\n  table 0.1, 0.9;", "( Hose | Grass ) {\n  default 0.1, 0.9;", 18, "cycle"),
        ("garden.bif", "0.8, 0.2", "0.8, 0.21", 20, "1.01"),
        ("garden.bif", "0.5, 0.3, 0.2", "0.5, 0.3, 0.1", 13, "0.9"),
        ("garden.bif", "(heavy, on)", "(hevy, on)", 21, "hevy"),
        ("garden.bif", "(heavy, on)", "(none, on)", 21, "twice"),
        ("garden.bif", "[ 3 ]", "[ 4 ]", 3, "Rain"),
        ("garden.bif", "0.9, 0.1;\n}", "0.9, 0.1;", 18, "probability"),
        ("garden.xmlbif", " 0.9 0.1<", "<", 9, "12"),
        ("garden.xmlbif", "<GIVEN>Hose", "<GIVEN>Hoes", 8, "Hoes"),
        ("garden.xmlbif", "</FOR><TABLE>0.1", "<TABLE>0.1", 7, "XML"),
        ("garden.xmlbif", "?>", '?><!DOCTYPE BIF [<!ENTITY a "b">]>', 1, "entit"),
    ],
)
def test_a_fault_is_refused_with_its_line(run, write, name, old, new, line, cause):
    assert FILES[name].count(old) == 1
    result = run("solve", write(FILES[name].replace(old, new), name), "--ask", QUESTION)
    assert (result.status, result.out) == (2, "")
    assert f"{name}, line {line}" in result.err
    assert cause in result.err


@cases("seed", range(4))
def test_a_mangled_file_is_solved_or_refused(run, write, seed):
    rng, pieces = Random(seed), [*'{}()[];,|"<>/*-:\n', "", "", "table", "(t-1)", "9" * 30, "Rain", "nan"]
    for name, text in list(FILES.items()) * 25:
        for _ in range(rng.choice([1, 1, 3])):
            start = rng.randrange(len(text))
            text = text[:start] + rng.choice(pieces) + text[start + rng.choice([0, 1, 5, 40]) :]
        result = run("solve", write(text, name), "--ask", QUESTION, "--ask", "mpe")
        assert (result.status, bool(result.out)) in ((0, True), (2, False)), text


def random_pgmpy(seed):
    model = DiscreteBayesianNetwork.get_random(n_nodes=6, edge_prob=0.5, seed=seed, node_names=list("ABCDFG"))
    rng = Random(seed)
    names = {node: ["lo", "mid", "hi"][: rng.choice([2, 3])] for node in model.nodes}
    model.cpds = []
    for node in model.nodes:
        parents = rng.sample(parents := sorted(model.predecessors(node)), len(parents))
        weights = [[rng.randint(1, 9) for _ in names[node]] for _ in product(*map(names.get, parents))]
        columns = [[own[value] / sum(own) for own in weights] for value in range(len(names[node]))]
        sizes, own_names = [len(names[own]) for own in parents], {own: names[own] for own in (node, *parents)}
        model.add_cpds(TabularCPD(node, len(names[node]), columns, parents, sizes, own_names))
    return model


@cases("seed", range(4))
def test_a_pgmpy_model_and_the_files_that_it_writes_give_its_own_answers(write, seed):
    model = random_pgmpy(seed)
    theirs = VariableElimination(model).query(["C"], {"G": "lo", "A": "mid"}, show_progress=False).values
    files = (write(str(BIFWriter(model)), "own.bif"), write(str(XMLBIFWriter(model)), "own.xmlbif"))
    for ours in (Network.from_pgmpy(model), *map(load, files)):
        assert list(map(float, ours.ask("P(C | G=lo, A=mid)").value.values())) == pytest.approx(theirs)


def test_a_dynamic_pgmpy_model_starts_at_time_1():
    model = DynamicBayesianNetwork([(("X", 0), ("Y", 0)), (("X", 0), ("X", 1))])
    model.add_cpds(
        TabularCPD(("X", 0), 2, [[0.3], [0.7]]),
        TabularCPD(("X", 1), 2, [[0.9, 0.4], [0.1, 0.6]], [("X", 0)], [2]),
        TabularCPD(("Y", 0), 2, [[0.8, 0.25], [0.2, 0.75]], [("X", 0)], [2]),
    )
    ours = Network.from_pgmpy(model).ask("P(X3 | Y1=0, Y2=1, Y3=1)")
    model.initialize_initial_state()
    theirs = DBNInference(model).forward_inference([("X", 2)], {("Y", 0): 0, ("Y", 1): 1, ("Y", 2): 1})
    assert list(map(float, ours.value.values())) == pytest.approx(theirs["X", 2].values)
    assert Network.from_pgmpy(model).ask("P(X3 | Y1=0, Y2=1, Y3=1)") == ours.value


def test_what_is_no_pgmpy_model_is_refused():
    with pytest.raises(InputError, match="pgmpy"):
        Network.from_pgmpy({"A": [0.5, 0.5]})


def test_names_stay_text_in_every_format(run, write):
    path = write(XMLBIF.replace("heavy", r"&lt;b&gt;\input{x}%").replace("Hose", "Hose_#1"), "odd.xml")
    assert "<b>" not in run("solve", path, "--ask", "P(Grass)", "--format", "html").out
    assert r"\input{x}" not in run("solve", path, "--ask", "P(Grass)", "--format", "latex").out
    answer = json.loads(run("solve", path, "--ask", "P(Rain)", "--format", "json").out)["answers"][0]["value"]
    assert list(answer) == ["none", "light", r"<b>\input{x}%"]


def test_a_network_is_written_back_as_a_problem_file(write):
    again = load(write(load(write(BIF, "garden.bif")).model.to_yaml(questions=[QUESTION])))
    assert again.solve()[0] == POSTERIOR
    assert again.model.variables == load(write(YAML)).model.variables
