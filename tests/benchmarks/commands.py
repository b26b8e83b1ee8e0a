"""Whole processes, on a usual input and on ten times as much: `python -m tests.benchmarks.commands`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from derivhmm import load
from tests.benchmarks import problems
from tests.benchmarks.measure import print_header, print_row, seconds
from tests.benchmarks.problems import EXAMPLES, keys_of, written
from tests.workings.falsified import Sheets, first_digit

SCRATCH = tempfile.TemporaryDirectory()


def scratch(name):
    return Path(tempfile.mkdtemp(dir=SCRATCH.name), name)


def measured(make_arguments):
    """The least wall-clock seconds of up to five runs, and the largest process's peak megabytes."""
    times = []
    while len(times) < 5 and sum(times) < 3:
        command = [sys.executable, *map(str, make_arguments())]
        begun, process = (
            time.perf_counter(),
            subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
        )
        _, status, usage = os.wait4(process.pid, 0)
        assert os.waitstatus_to_exitcode(status) in (0, 1), command
        times.append(time.perf_counter() - begun)
    return min(times), usage.ru_maxrss // 1024


def derivhmm(*arguments):
    return ["-m", "derivhmm", *arguments]


def umbrella(scale):
    """The example; or the same questions on ten times the evidence."""
    last = 3 * scale
    questions = (f"filter {last - 1}", "likelihood", "smooth 1", "viterbi", f"predict {last + 1}")
    return [
        "--evidence",
        "umbrella umbrella none " * scale,
        *(part for question in questions for part in ("--ask", question)),
    ]


def solve(suffix):
    return lambda scale: derivhmm(
        "solve", EXAMPLES / "umbrella.yaml", *umbrella(scale), "-o", scratch(f"sheet.{suffix}")
    )


def formula(scale):
    evidence = ["--evidence", "umbrella none umbrella " * scale, "--ask", f"filter {3 * scale}"]
    return derivhmm("formula", EXAMPLES / "epsilon.yaml", *evidence, "--solve", "> 0.6", "--plot", scratch("curve.png"))


def robot_sheet(scale):
    return derivhmm(
        "solve", written(problems.robot("eps", 25 * scale)[0], f"filter {25 * scale}"), "-o", scratch("robot.tex")
    )


def figures(vector, slip=False):
    return "; ".join([f"{float(entry):.3g}" for entry in vector.values()][:: -1 if slip else 1])


def check(scale):
    file, answers = written(keys_of(*problems.hmm(3, 3 * scale, den=100)), "filter all"), scratch("answers.yaml")
    beliefs = load(file).solve()[0].items()
    answers.write_text(json.dumps({f"filter {time}": figures(belief, time == "2") for time, belief in beliefs}))
    return derivhmm("check", file, answers)


def proofreading(scale):
    """A sheet of ten pages, or that many times over, with a false figure near its end."""
    questions = ("filter all", "likelihood", "smooth all", "viterbi", "predict 10", "pairwise 2", "power 3")
    file = written(keys_of(*problems.hmm(3, 8, den=20)), *questions, "stationary")
    sheet = Sheets(load(file), format="latex", numbers="decimal", fragment=True)
    false, _ = sheet.falsified(sheet.figures * 9 // 10, first_digit)
    (working := scratch("solution.tex")).write_text(sheet.text * (scale - 1) + false, encoding="utf-8")
    return derivhmm("check", file, working)


def exam(scale, folder=None):
    """The example has too few variants for 3,000 papers, so this one has finer steps."""
    source = (EXAMPLES / "esame/sentinella.yaml").read_text(encoding="utf-8").replace("step 0.05", "step 0.01")
    (file := scratch("exercise.yaml")).write_text(source, encoding="utf-8")
    return derivhmm("exam", file, "--variants", 300 * scale, "-o", folder or scratch("exam"))


def mark(scale):
    """One student in three has swapped two states."""
    subprocess.run([sys.executable, *map(str, exam(1, folder := scratch("exam")))], check=True, capture_output=True)
    rows, names = [], ("filter 1", "filter 2", "backward 1", "smooth 1")
    for number, file in enumerate(sorted(folder.glob("variants/*/*.yaml"))):
        *vectors, best = load(file).solve(*names, "viterbi")
        cells = [figures(vector, number % 3 == place == 0) for place, vector in enumerate(vectors)]
        rows.append(",".join([file.parent.name, *cells, " ".join(best["paths"][0])]))
    lines = [f"S-{number},{rows[number % len(rows)]}" for number in range(300 * scale)]
    (responses := scratch("class.csv")).write_text(
        "\n".join([",".join(["student", "variant", *names, "viterbi"]), *lines])
    )
    return derivhmm("mark", folder, responses, "-o", scratch("marks.xlsx"))


def answer_only(keys, question):
    return derivhmm("solve", written(keys, question), "--format", "json", "--detail", "answers")


def long_evidence(question):
    return lambda scale: answer_only(keys_of(*problems.hmm(2, 100_000 * scale)), question)


def many_states(scale):
    return answer_only(keys_of(*problems.hmm(100 * scale, 10, den=10_000)), "filter 10")


def absorption(scale):
    table = problems.dense_chain(20 * scale, absorbing=2)
    return answer_only({"states": list(range(len(table))), "transition": table}, "absorption")


def solving(scale):
    seen = Random(1).choices(["umbrella", "none"], k=30 * scale)
    evidence = ["--evidence", " ".join(seen), "--ask", f"filter {len(seen)}"]
    return derivhmm("formula", EXAMPLES / "epsilon.yaml", *evidence, "--solve", "> 1/2")


def learning(scale):
    return answer_only(keys_of(*problems.hmm(3, 300)), {"ask": f"baum-welch {20 * scale}", "round": 6})


def ruin(scale):
    last = 100 * scale - 1
    table = {state: {state - 1: "1/2", state + 1: "1/2"} for state in range(1, last)}
    return answer_only(
        {"states": list(range(last + 1)), "transition": {0: {0: 1}, **table, last: {last: 1}}}, "absorption"
    )


JOBS = {
    **{f"`solve`, 3 steps, to `.{suffix}`": solve(suffix) for suffix in ("txt", "tex", "html", "md", "json", "pdf")},
    "`formula`, 3 steps, solved and plotted": formula,
    "The robot's symbolic sheet, 25 steps": robot_sheet,
    "`check`, 3 steps, one slip": check,
    "`check`, ten pages of LaTeX, one slip": proofreading,
    "`exam`, 300 variants of 3 questions": exam,
    "`mark`, 300 students": mark,
    "Likelihood, 100,000 steps": long_evidence("likelihood"),
    "Viterbi, 100,000 steps": long_evidence("viterbi"),
    "Filter, 100 dense states": many_states,
    "Absorption, 20 dense states": absorption,
    "Absorption, a fair ruin on 100 states": ruin,
    "`formula --solve`, 30 steps": solving,
    "`baum-welch 20`, 3 states, 300 steps, `round: 6`": learning,
}


def main(only=""):
    print_header("Command", "Seconds", "Peak MB", "Ten times the size, s", "Peak MB")
    baseline = measured(lambda: ["-c", "import sympy"])
    print_row('`python -c "import sympy"`', seconds(baseline[0]), baseline[1], "", "")
    for name, job in JOBS.items():
        if only in name:
            usual, larger = (measured(lambda job=job, scale=scale: job(scale)) for scale in (1, 10))
            print_row(name, seconds(usual[0]), usual[1], seconds(larger[0]), larger[1])


if __name__ == "__main__":
    main(*sys.argv[1:])
