"""What the architecture promises: a question is one file, all working is in the trace, and types catch mistakes."""

import json
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from sympy import Rational

from derivhmm import HMM, MarkovChain, domains, load
from derivhmm.domains.markov.domain import MarkovDomain
from derivhmm.domains.markov.questions import TASKS
from tests.conftest import EXAMPLES, ROOT
from tests.new_question import visits
from tests.test_exams import make, table, text

WORDING = Path(visits.__file__).parent
WEATHER = f"""\
states: [sun, fog]
prior: [0.6, 0.4]
transition: [[p, rest], [0.3, 0.7]]
let: {{p: 0.9}}
vary: {{p: [0.7, 0.8, 0.9]}}
exam: {{allow-hidden-mistakes: true}}
templates: {json.dumps(str(WORDING))}
questions: [{{ask: visits sun, until: 4, points: 10}}]
"""


def sunny_days(stay):
    chances = [Fraction(3, 5)]
    for _ in range(4):
        chances.append(chances[-1] * stay + (1 - chances[-1]) * Fraction(3, 10))
    return chances[1:]


@pytest.fixture
def weather(write, monkeypatch):
    monkeypatch.setattr(domains, "MARKOV", MarkovDomain([*TASKS, visits.TASK]))
    return write(WEATHER)


def test_a_new_question_gets_answers_sheets_and_hand_rounding(weather):
    answer = load(weather).solve()[0]
    assert answer.value == sum(sunny_days(Fraction(9, 10))) > 1
    sheet = answer.render()
    assert "1. Visits to sun: V(sun)" in sheet
    assert "V(sun) = 0.66 + 0.696 + 0.7176 + 0.73056" in sheet
    assert "V(sun) ≈ 0.66 + 0.696 + 0.718 + 0.731" in answer.render(numbers="hand")
    last = json.loads(answer.render("json"))["steps"][-1]
    assert (last["name"], last["rule"], last["inputs"]["chances 4"]) == ("visits", "added", "present 4")


def test_a_new_question_is_checked_with_its_own_bounds_and_mistake(weather):
    problem = load(weather)
    assert problem.check({"present 2": "0.696", "visits sun": "2.80"}).passed
    slip = problem.check({"present 2": "0.596", "visits sun": "2.70"})
    assert [line.verdict for line in slip.lines] == ["wrong", "follows"]
    short = problem.check({"visits sun": "2.07"})
    assert short["visits sun"].mistake == "last-time-left-out"
    assert "No probability" not in short.render()
    assert "No probability" in problem.check({"present 2": "2.07"}).render()


def test_a_new_question_is_set_and_marked(weather, run, write):
    make(run, weather, "--variants", 3, "--moodle")
    assert "Count up to step 4." in text("exam/exam.tex")
    assert "last time left out" in text("exam/solutions.tex")
    assert "NUMERICAL" in text("exam/moodle.xml")
    header = text("exam/responses-template.csv").strip()
    assert header == "student,variant,present 1,present 2,present 3,present 4,visits sun"
    chances = sunny_days(Fraction(load("exam/variants/V02/problem.yaml").model.transition[0, 0]))
    right = ",".join(f"{float(chance):.4f}" for chance in chances)
    rows = [f"right,V02,,,,,{float(sum(chances)):.3f}", f"short,V02,{right},{float(sum(chances[:3])):.3f}"]
    write("\n".join([header, *rows]), "class.csv")
    assert run("mark", "exam", "class.csv", "-o", "marks.csv", "--templates", WORDING).status == 0
    marks = table("marks.csv")
    assert [row["total"] for row in marks] == ["10", "7.5"]
    assert "cannot be a probability" not in marks[1]["review"]
    assert "last time left out" in marks[1]["Q1 reason"]


def test_elimination_is_in_the_trace():
    chain = MarkovChain("a b c", [["0.2", "0.5", "0.3"], ["0.6", "0.1", "0.3"], [0, 0, 1]])
    trace = chain.hitting("c").trace
    # k(a) = 1 + 0.2 k(a) + 0.5 k(b) gives k(a) = 5/4 + 5/8 k(b); put into the second equation, k(b) = 10/3.
    assert trace.result("eliminated") == {
        "a": {"a": 0, "b": Rational(5, 8), "1": Rational(5, 4)},
        "b": {"a": 0, "b": 0, "1": Rational(10, 3)},
    }
    complement = chain.absorption().trace.result("complement")
    assert complement["b"] == {"a": Rational(-3, 5), "b": Rational(9, 10)}


def test_each_line_of_a_page_has_an_id_of_its_own():
    problem = load(EXAMPLES / "umbrella.yaml")
    page = problem.solve("filter 2", {"ask": "filter 2", "evidence": "none none"}).render("html")
    ids = re.findall(r'class="left" id="([^"]*)"', page)
    assert {"updated-2", "updated-2.2"} <= set(ids)
    assert len(ids) == len(set(ids))


def test_neither_model_overrides_the_other():
    assert not issubclass(HMM, MarkovChain)
    assert {name for name in dir(MarkovChain) if name[0] != "_"} <= set(dir(HMM))


PLANTED = """\
from derivhmm.checking.judge import Judged
from derivhmm.domains.markov.inference import moves
from derivhmm.domains.markov.inference.context import MarkovContext
from derivhmm.domains.markov.inference.passes import PREDICTED
from derivhmm.domains.markov.inference.quantities import Timed
from derivhmm.problems import Options, Remark, Result
from derivhmm.trace import Step, rules


def planted(work: MarkovContext, judged: Judged, options: Options, step: Step, line: Timed) -> None:
    belief = work.write(line, moves.predict, work.transition, work.start)
    work.write(line, moves.predict, work.start, work.transition)  # swapped arguments
    work.write(line, moves.maximise, work.transition, work.ordering, belief)  # swapped arguments
    work.write(line, rules.weigh, belief)  # an argument short
    work.write(line, rules.pick, belief, "rain")  # a label for an index
    belief.value.rows  # a vector taken for a matrix
    belief.value[0].rational + 1  # a formula taken for a number
    belief.value[0].number.numerater  # a misspelt method of flint's
    print(judged.verdict == "corect")  # a misspelt verdict
    print(options.detail == "breif")  # a misspelt option
    print(step.role == "predicted")  # a role taken for its name
    Timed(PREDICTED, 1, readings=None)  # a misspelt field
    Remark("posterior", shown="tabled")  # a misspelt way to show it
    Result("filter", belief.value)  # a value for a step
"""


def test_planted_type_errors_fail_mypy(tmp_path):
    (file := tmp_path / "planted.py").write_text(PLANTED)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", f"--cache-dir={tmp_path}", str(file)]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    caught = {int(number) for number in re.findall(r"planted.py:(\d+): error", output)}
    assert caught == {number for number, line in enumerate(PLANTED.splitlines(), 1) if "#" in line}, output
