"""Errors come from the language tables, in the language that was asked for."""

import ast
import json
import re

import pytest
import yaml

from derivhmm import HMM, InputError, MarkovChain, load
from tests.conftest import ROOT, UMBRELLA

ENGLISH, ITALIAN = (
    yaml.load((ROOT / f"templates/languages/{code}.yaml").read_bytes(), yaml.BaseLoader) for code in ("en", "it")
)
SOURCES = [ast.parse(file.read_bytes()) for file in (ROOT / "derivhmm").rglob("*.py")]
CALLS = [node for source in SOURCES for node in ast.walk(source) if isinstance(node, ast.Call)]
UNEVEN = UMBRELLA.replace("[0.7, 0.3]", "[0.7, 0.4]")
UNEVEN_IN_ITALIAN = "transition, riga 'rain': la riga ha somma 1.1, non 1."


def literals(indices):
    """The text that each of these functions is given as that argument, with the call."""
    for call in CALLS:
        index = indices.get(ast.unparse(call.func))
        for argument in call.args[index : index + 1] if index is not None else ():
            options = (argument.body, argument.orelse) if isinstance(argument, ast.IfExp) else (argument,)
            yield from ((own.value, call) for own in options if isinstance(own, ast.Constant))


def test_every_error_has_its_sentence_with_every_hole_filled():
    raised = list(literals({"InputError": 0, "ImpossibleEvidence": 0, "Message": 0, "limits.at_most": 3}))
    assert {key for key, _ in raised} == set(ENGLISH["errors"]) == set(ITALIAN["errors"])
    for key, call in raised:
        given = {keyword.arg for keyword in call.keywords} - {"line"}
        if None not in given:
            assert set(re.findall("@([a-z]+)", ENGLISH["errors"][key])) == given, key
            assert set(re.findall("@([a-z]+)", ITALIAN["errors"][key])) == given, key


def test_every_noun_in_an_error_has_its_italian():
    indices = {"Noun": 0, "unknown": 0, "limits.at_most": 2, "whole_number": 1, "read_number": 1, "counted": 2}
    nouns = {noun for noun, _ in literals(indices) if not re.fullmatch("`[a-z]+`|--[a-z]+", noun)}
    assert nouns - set(ITALIAN["nouns"]) == set()


@pytest.mark.parametrize("command", [["solve"], ["formula"], ["check", "--blank"], ["exam", "-o", "exam"]])
def test_a_command_speaks_the_language_of_the_file_unless_told_another(command, run, write):
    name, *more = command
    italian, english = write(UNEVEN + "lang: it\n", "it.yaml"), write(UNEVEN, "en.yaml")
    assert f"it.yaml, riga 5: {UNEVEN_IN_ITALIAN}" in run(name, italian, *more).err
    assert f"en.yaml, riga 5: {UNEVEN_IN_ITALIAN}" in run(name, english, *more, "--lang", "it").err
    assert "it.yaml, line 5: transition, row 'rain': the row sums" in run(name, italian, *more, "--lang", "en").err


def test_python_speaks_the_language_of_the_model():
    with pytest.raises(InputError, match="la riga ha somma"):
        MarkovChain("a b", [["0.7", "0.4"], ["0.5", "0.5"]], lang="it")
    model = HMM("a b", "u v", prior="a", transition=[[1, 0], [0, 1]], emission=[[1, 0], [0, 1]], lang="it")
    with pytest.raises(InputError, match="le osservazioni sono impossibili: 'v' al tempo 1"):
        model.filter("v")
    with pytest.raises(InputError, match=r"osservazione 1: 'w' non è tra i nomi noti \(osservazione\)"):
        model.filter("w")
    with pytest.raises(InputError, match=r"e il limite è 30\.000\.000"):
        MarkovChain("a b", [["0.7", "0.3"], ["0.5", "0.5"]], lang="it").power(10**9)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda model: model.filter("u").formula("c"),
        lambda model: model.filter("u").formula("a").at("7"),
        lambda model: model.filter("u").formula("a").derivative("q"),
        lambda model: model.filter("u").formula().series(),
        lambda model: model.filter("u").render(digits=0),
        lambda model: model.sample(-1, 1),
    ],
)
def test_answers_and_formulas_speak_the_language_of_their_model(misuse):
    tables = {"transition": [["1-p", "p"], ["p", "1-p"]], "emission": [["0.9", "0.1"], ["0.2", "0.8"]]}
    messages = set()
    for lang in ("en", "it"):
        with pytest.raises(InputError) as raised:
            misuse(HMM("a b", "u v", prior="a", lang=lang, **tables))
        messages.add(str(raised.value))
    assert len(messages) == 2


def test_a_fault_in_a_commands_own_arguments_is_in_the_language_of_the_file(run, write):
    english, italian = (run("solve", write(f"{UMBRELLA}lang: {lang}\n"), "-o", "no/a.txt") for lang in ("en", "it"))
    assert ENGLISH["errors"]["no-such-folder"] in english.err
    assert ITALIAN["errors"]["no-such-folder"] in italian.err


def test_an_unreadable_line_is_explained_in_the_language_of_the_report(write):
    report = load(write(UMBRELLA)).check({"filter 1": "0.8; 0.1; 0.1"})
    assert "3 numbers for 2 entries" in report.render()
    assert "3 numeri per 2 componenti" in report.render(lang="it")
    assert json.loads(report.render("json", lang="it"))["lines"][0]["problem"].startswith("3 numeri")


def test_a_suggestion_in_a_report_ends_with_its_question_mark(write):
    assert load(write(UMBRELLA)).check({"viterbi": "rain rain drry"}).render().rstrip().endswith("mean 'dry'?")


def test_a_language_of_ones_own_falls_back_on_english(run, write, tmp_path):
    (tmp_path / "ours/languages").mkdir(parents=True)
    write("errors: {line: Zeile @number}\nnouns: {row: Zeile}\n", "ours/languages/de.yaml")
    result = run("solve", write(UNEVEN + "lang: de\ntemplates: ours\n"))
    assert "Zeile 5: transition, Zeile 'rain': the Zeile sums to 1.1" in result.err


def test_users_text_in_an_error_is_never_taken_for_a_hole(run, write):
    assert "unknown observation '@kind'" in run("solve", write(UMBRELLA), "--evidence", "@kind").err
