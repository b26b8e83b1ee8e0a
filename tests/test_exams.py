"""Variants, screens, papers, and the safety of an exam's folder."""

import csv
import json
import os
import re
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

from tests.conftest import EXAMPLES, UMBRELLA, needs
from tests.test_pdf import assert_fits

GUARD = """\
story: Rain is followed by rain with probability {p}, where $X_t$ is the weather.
states: [rain, dry]
alphabet: [u, n]
prior: [r, rest]
transition: {rain: [p, rest], dry: [0.2, 0.8]}
emission: {rain: [0.9, 0.1], dry: [0.3, 0.7]}
vary:
  p: 0.55 .. 0.75 step 0.05
  r: [0.1, 0.2, 0.9]
evidence: random 3
exam: {course: Probabilistic reasoning, date: 15 June}
questions:
  - {ask: filter 2, points: 4}
  - {ask: viterbi, points: 4, text: Which weather best explains the three days?}
  - {prose: State the Markov assumption., answer: Only the present state bears on the next., points: 2}
"""
TABLES = {
    "states": ["a", "b"],
    "alphabet": ["u", "n"],
    "prior": [0.2, 0.8],
    "transition": [[0.9, 0.1], [0.2, 0.8]],
    "emission": [[0.9, 0.1], [0.3, 0.7]],
    "evidence": "u n u",
}
VARIED = {"transition": [["p", "rest"], [0.2, 0.8]]}
STICKY = {"prior": "uniform", "transition": [["p", "rest"], ["1-p", "rest"]], "emission": [[0.8, 0.2], [0.2, 0.8]]}
RUIN = {
    "states": ["a", "b", "c", "d"],
    "transition": [[1, 0, 0, 0], [0.7, 0, 0.3, 0], [0, 0.4, 0, 0.6], [0, 0, 0, 1]],
    **dict.fromkeys(["alphabet", "prior", "emission", "evidence"]),
}
# One question of each kind, with the keys that it needs in place of those of TABLES.
KINDS = {
    **{ask: (ask, {}) for ask in ["filter all", "predict 5", "smooth 0", "forward 2", "backward 1", "likelihood"]},
    **{
        ask: (ask, {})
        for ask in ["viterbi", "viterbi joint", "trellis 2", "path a b a", "power 2", "stationary", "pairwise 1"]
    },
    **{ask: (ask, {}) for ask in ["P(X2=a | E1=u)", "decode", "fixed-lag 1", "expected-counts", "baum-welch 1"]},
    **{ask: (ask, {}) for ask in ["filter-limit u", "power n"]},
    **{ask: (ask, RUIN) for ask in ["absorption", "hitting d", "classify"]},
    "count": ("count", {"data": [{"evidence": "u n u", "states": "a b b"}, {"evidence": "u u", "states": "b a"}]}),
    "particles": ({"ask": "particles", "start": ["a", "b"], "random": [0.1, 0.5, 0.3, 0.8]}, {"evidence": "u"}),
    "symbolic": ("filter 1", VARIED),
    "symbolic viterbi": ("viterbi", VARIED),
}
ESAME = [EXAMPLES / "esame" / name for name in ("sentinella.yaml", "voti.yaml")]


def exercise(question, keys):
    """A problem file with one question of 4 points."""
    question = question if isinstance(question, dict) else {"ask": question}
    keys = {**TABLES, **keys, "questions": [{**question, "points": 4}]}
    return json.dumps({key: value for key, value in keys.items() if value is not None})


def text(path):
    return Path(path).read_text(encoding="utf-8")


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def drawn(name="problem"):
    return [yaml.load(text(path), yaml.BaseLoader) for path in sorted(Path("exam/variants").glob(f"*/{name}.yaml"))]


def papers(path="exam/exam.tex"):
    return text(path).split(r"\begin{document}")[1].split(r"\clearpage")


def make(run, *arguments, folder="exam"):
    result = run("exam", *arguments, "-o", folder)
    assert result.status == 0, result.err
    return result


def test_sixty_variants_are_distinct_and_a_rerun_gives_the_same_bytes(run, write):
    for folder in ("exam", "again"):
        make(run, write(GUARD), "--variants", 60, "--seed", 1, "--moodle", "--detail", "brief", folder=folder)
    assert len({str([variant["let"], variant["evidence"]]) for variant in drawn()}) == len(papers()) == 60
    assert contents("exam") == contents("again")


def test_another_seed_gives_other_papers(run, write):
    for seed in "12":
        make(run, write(GUARD), "--variants", 3, "--seed", seed, folder=seed)
    assert papers("1/exam.tex") != papers("2/exam.tex")


def test_the_key_is_what_solve_gives_for_each_variant(run, write):
    make(run, write(GUARD), "--variants", 3)
    key = {(row["variant"], row["line"], row["entry"]): row["exact"] for row in table("exam/key.csv")}
    for code in ("V01", "V02", "V03"):
        answers = json.loads(run("solve", f"exam/variants/{code}/problem.yaml", "--format", "json").out)["answers"]
        assert key[code, "filter 2", "rain"] == answers[0]["value"]["rain"]
        assert [key[code, "viterbi", ""].split()] == answers[1]["value"]["paths"]


def test_each_varying_exercise_differs_on_every_paper_and_a_fixed_one_does_not(run, write):
    other = exercise("power 2", {**VARIED, "vary": {"p": [0.5, 0.6, 0.7, 0.9]}})
    make(run, write(GUARD), write(other, "other.yaml"), write(UMBRELLA, "fixed.yaml"), "--variants", 4)
    assert [len(set(map(str, drawn(name)))) for name in ("problem", "other", "fixed")] == [4, 4, 1]
    assert all("worth 15 points" in paper for paper in papers())


def test_an_exercise_that_does_not_vary_gives_one_paper_and_says_so(run, write):
    result = make(run, write(UMBRELLA), "--variants", 5)
    assert len(papers()) == len(drawn()) == 1
    assert "1 paper and not 5" in result.out + result.err


@pytest.mark.parametrize(
    ("question", "keys", "good", "bad", "named"),
    [
        ("likelihood", VARIED, "0.6", "1.2", "invalid tables"),
        ("filter 2", {"emission": [["p", "rest"], [1, 0]]}, "0.4", "1", "impossible evidence"),
        ("viterbi", {**STICKY, "evidence": "u n"}, "0.6", "0.9", "tie"),
        ("filter 1", {"prior": ["p", "rest"]}, "0.1", "0.666", "prior-at-wrong-time"),
        ("filter 1", {**VARIED, "exam": {"max-denominator": 1000}}, "0.6", "0.6137", "denominator"),
        ("viterbi", {**STICKY, "evidence": "n u n", "exam": {"best-path-differs": True}}, "0.7", "0.55", "best path"),
    ],
    ids=["tables", "evidence", "tie", "hidden mistake", "denominator", "best path"],
)
def test_a_screen_removes_a_variant_and_is_named_when_too_few_pass(run, write, question, keys, good, bad, named):
    write(exercise(question, {**keys, "vary": {"p": [bad, good]}}))
    refused = run("exam", "problem.yaml", "--variants", 2, "-o", "exam")
    assert refused.status == 2
    assert re.search(f"only 1 of its 2 pass.*removed 1 for [^.]*{named}", refused.err)
    assert os.listdir() == ["problem.yaml"]
    make(run, "problem.yaml")
    assert Fraction(drawn()[0]["let"]["p"]) == Fraction(good)


@pytest.mark.parametrize(
    ("question", "keys", "values", "switch"),
    [
        ("viterbi", {**STICKY, "evidence": "u n"}, [0.6, 0.9], "allow-ties"),
        ("filter 1", {"prior": ["p", "rest"]}, [0.1, 0.666], "allow-hidden-mistakes"),
    ],
)
def test_a_screen_can_be_turned_off(run, write, question, keys, values, switch):
    make(run, write(exercise(question, {**keys, "vary": {"p": values}, "exam": {switch: True}})), "--variants", 2)
    assert len(drawn()) == 2


def test_a_mistake_that_the_fixed_numbers_hide_is_reported(run, write):
    result = make(run, write(exercise("filter 2", {**STICKY, "vary": {"p": [0.7, 0.9]}})), "--variants", 2)
    assert "transposed-transition" in result.err


@pytest.mark.parametrize("vary", [{"p": [0.6, "3/5", "60%"]}, {"p": [0.6], "unused": [0.1, 0.2]}])
def test_choices_that_give_the_same_paper_count_once(run, write, vary):
    result = run("exam", write(exercise("power 2", {**VARIED, "vary": vary})), "--variants", 2, "-o", "exam")
    assert result.status == 2
    assert "only 1 of" in result.err


def test_each_paper_has_its_header_code_story_and_questions(run, write):
    make(run, write(GUARD), "--variants", 2, "--date", "2 July", "--digits", 4)
    for code, variant, paper in zip(("V01", "V02"), drawn(), papers(), strict=True):
        story = f"probability {variant['let']['p']}, where $X_{{t}}$"
        wanted = ["Probabilistic reasoning", "2 July", "Name", "Student number", rf"\dhcode{{Variant {code}}}", story]
        wanted += ["4 points", "4 significant digits", "4cm", "Which weather best", "State the Markov assumption."]
        assert [part for part in wanted if part not in paper] == []
        assert "15 June" not in paper


def test_answers_are_in_the_solutions_and_not_in_the_papers_source(run, write):
    make(run, write(GUARD), "--variants", 3)
    secrets = ["Only the present state", "Mark scheme", "Common mistake"]
    for row in table("exam/key.csv"):
        if row["line"] == "filter 2":
            secrets += ["{" + row["exact"].replace("/", "}{") + "}", f"{float(row['decimal']):.3g}"]
        elif row["line"] == "viterbi":
            assert not re.search(r"\W+".join(row["exact"].split()), re.sub(r"\\text", "", text("exam/exam.tex")))
    assert [secret for secret in secrets if secret not in text("exam/solutions.tex")] == []
    assert [secret for secret in secrets if secret in text("exam/exam.tex")] == []


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_question_is_worded_and_has_a_plain_key(run, write, kind):
    make(run, write(exercise(*KINDS[kind])))
    assert re.search(r"Question 1.*4 points.*\n.*([Ff]ind|Use|Predict|Smooth|[Ee]stimate|Run|To what)", papers()[0])
    key = table("exam/key.csv")
    assert key
    assert [row["exact"] for row in key if re.search(r"[\[{]'", row["exact"])] == []


def test_a_departments_header_heads_every_paper(run, write):
    Path("ours/latex").mkdir(parents=True)
    write("Department of Computing, << part.details.course|text >>\\par\n", "ours/latex/header.tex")
    make(run, write(GUARD), "--variants", 2, "--templates", "ours", "--course", "AI & ML")
    assert [r"Department of Computing, AI \& ML" in paper for paper in papers()] == [True, True]


@needs("pdflatex")
def test_the_italian_paper_solutions_and_feedback_fit_the_page(run):
    make(run, *ESAME, "--variants", 8, "--seed", 2027)
    assert run("mark", "exam", EXAMPLES / "esame/classe.csv", "-o", "m.csv", "--feedback", "latex").status == 0
    pages = [text(path).partition(r"\begin{document}") for path in sorted(Path("m-feedback").glob("*.tex"))]
    assert len(pages) == 8
    bodies = r"\clearpage".join(page[2].replace(r"\end{document}", "") for page in pages)
    for source in (
        text("exam/exam.tex"),
        text("exam/solutions.tex"),
        "".join(pages[0][:2]) + bodies + r"\end{document}",
    ):
        assert_fits(source)


@needs("pdflatex")
def test_pdf_compiles_the_paper_and_the_solutions(run, write):
    make(run, write(UMBRELLA), "--pdf")
    assert [Path("exam", name).read_bytes()[:4] for name in ("exam.pdf", "solutions.pdf")] == [b"%PDF"] * 2


def test_an_exam_is_replaced_only_with_force_and_every_old_one_is_kept(run, write):
    old = []
    make(run, write(GUARD))
    for seed in (1, 2):
        old.append(contents("exam"))
        refused = run("exam", "problem.yaml", "--seed", seed, "-o", "exam")
        assert (refused.status, contents("exam")) == (2, old[-1])
        assert "--force" in refused.err
        make(run, "problem.yaml", "--seed", seed, "--force")
        assert contents("exam") != old[-1]
    assert [contents("exam.replaced-1"), contents("exam.replaced-2")] == old


@pytest.mark.parametrize("target", ["mine", "mine/notes.txt"])
def test_force_does_not_replace_what_is_not_an_exam(run, write, target):
    Path("mine").mkdir()
    write("notes", "mine/notes.txt")
    assert run("exam", write(GUARD), "-o", target, "--force").status == 2
    assert contents("mine") == {Path("notes.txt"): b"notes"}


@pytest.mark.parametrize("fault", [("--variants", 4), ("--templates", "broken")], ids=["too few", "template"])
def test_a_failed_replacement_leaves_the_old_exam_and_nothing_else(run, write, fault):
    Path("broken/latex").mkdir(parents=True)
    write("<% if %>", "broken/latex/header.tex")
    make(run, write(exercise("power 2", {**VARIED, "vary": {"p": [0.6, 0.7]}})))
    before = contents("."), sorted(os.listdir())
    assert run("exam", "problem.yaml", *fault, "-o", "exam", "--force").status == 2
    assert (contents("."), sorted(os.listdir())) == before
