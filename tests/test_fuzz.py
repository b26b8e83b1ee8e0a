"""Whatever the parsers are given, only a result or an InputError comes out."""

import json
from contextlib import suppress

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from derivhmm import HMM, InputError, MarkovChain, load
from tests.conftest import EXAMPLES, UMBRELLA

fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=150)
FORMATS = ["text", "latex", "html", "markdown", "json"]
KEYS = yaml.safe_load(UMBRELLA)
MODEL = HMM(**{key: KEYS[key] for key in ("states", "alphabet", "prior", "transition", "emission")})
ODD = [*" \t\n\xa0\u200b−²½٢①ßİ\\'\"", ""]


def soup(words, size=7):
    """Mostly a grammar's own tokens, which get further into its parser than random characters do."""
    tokens = st.sampled_from(words.split())
    pieces = st.one_of(tokens, tokens.map(" {}".format), st.sampled_from(ODD) | st.characters(codec="utf-8"))
    return st.lists(pieces, max_size=size).map("".join)


NUMBER = r"0 1 3 0.5 .7 0,3 1/3 1e-3 e % p ε rest ( ) + - * / ^ ** . , ; $ \frac { } × ·"
VERBS = """filter predict smooth forward backward likelihood viterbi trellis path pairwise decode fixed-lag filter-limit
particles power stationary classify absorption hitting count expected-counts baum-welch"""
MATHS = r"""x 1 α ^ _ { } {} & \\ \frac \sqrt \text \mathbf \bar \hat \sum \neg \left( \right) \left \begin{pmatrix}
\end{pmatrix} \begin \input [ ] $ % # ~ < {evidence} {p}"""
QUESTIONS = st.builds("{} {}".format, st.sampled_from(VERBS.split()), soup("0 1 2 all n rain dry u _ - , .", 2))
EVENTS = st.lists(
    st.from_regex(r"[XEx]_?[0-4](=(rain|dry|u|n))?", fullmatch=True) | soup("X E 1 = rain u { } _ : | ( )", 4),
    max_size=3,
).map(", ".join)
LINES = st.builds(
    "{} {} {}".format,
    st.sampled_from(["", "log2", "ln", "Q1", "Q0"]),
    st.sampled_from([*VERBS.split(), "predicted", "updated", "normaliser", "alpha", "combined"]),
    soup("0 1 2 9 all rain joint posterior steps", 2),
)
KNOWN_LINES = st.sampled_from(["filter 2", "alpha 1", "likelihood", "ln likelihood", "viterbi", "power 2", "classify"])


def nested(leaves, keys):
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(keys.split()), inner, max_size=2),
        max_leaves=4,
    )


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "problem.yaml"


@fuzz
@given(soup(NUMBER))
def test_a_probability_is_refused_or_makes_a_row_that_sums_to_one(text):
    with suppress(InputError):
        chain = MarkovChain(states=["a", "b"], transition=[[text, "rest"], "uniform"])
        assert sum(chain.transition.row(0)).cancel() == 1


@fuzz
@given(QUESTIONS, st.sampled_from(FORMATS))
def test_a_question_is_answered_or_refused(question, kind):
    with suppress(InputError):
        MODEL.ask(question, "u n").render(kind)


@fuzz
@given(EVENTS, EVENTS, st.sampled_from(FORMATS))
def test_a_probability_question_is_answered_or_refused(events, conditions, kind):
    with suppress(InputError):
        MODEL.ask(f"P({events} | {conditions})" if conditions else f"P({events})").render(kind)


@fuzz
@given(nested(soup("u n U _ , ; + [ ] rain"), "u E"))
def test_evidence_is_refused_or_has_a_likelihood(evidence):
    with suppress(InputError):
        assert 0 < MODEL.likelihood(evidence).value <= 1


@fuzz
@given(soup(MATHS), st.booleans())
@example(maths="{}", in_story=False)
def test_any_maths_is_rendered_or_refused(path, maths, in_story):
    extra = {"story": f"See ${maths}$."} if in_story else {"typeset": {"u": maths}}
    path.write_text(yaml.safe_dump(KEYS | extra), "utf-8")
    with suppress(InputError):
        solution = load(path).solve("filter 1")
        for kind in FORMATS:
            solution.render(kind)


@fuzz
@given(LINES)
@example("filter 2.0")
@example("filter 1,2")
def test_an_answer_line_is_judged_or_refused(name):
    with suppress(InputError):
        MODEL.check({name: "0.25"}, "u n").render("text")


@fuzz
@given(KNOWN_LINES, nested(soup(NUMBER + " rain dry | [ ]", 5), "rain dry joint"), st.sampled_from(FORMATS))
def test_an_answer_value_is_judged_or_refused(name, value, kind):
    with suppress(InputError):
        MODEL.check({name: value}, "u n").render(kind)


NAMES = ["umbrella", "sensors", "second-order", "particles", "tagging", "gambler"]
FILES = st.sampled_from([(EXAMPLES / f"{name}.yaml").read_bytes() for name in NAMES])


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from slots(node[key])


@fuzz
@given(
    FILES,
    st.integers(0, 999),
    st.integers(0, 8),
    soup(": - [ ] { } , # &a *a ! | > ? ---", 2).map(str.encode) | st.binary(max_size=2),
)
def test_a_file_with_a_typo_is_solved_or_refused(path, content, position, cut, typo):
    start = position % len(content)
    path.write_bytes(content[:start] + typo + content[start + cut :])
    with suppress(InputError):
        load(path).solve().render("text")


@fuzz
@given(
    FILES, st.data(), nested(st.sampled_from(["", "0", "1", "rain", "uniform", "rest", "_", "p"]), "rain ask evidence")
)
def test_a_file_with_a_value_of_the_wrong_shape_is_solved_or_refused(path, content, data, value):
    document = yaml.load(content, yaml.BaseLoader)
    places = list(slots(document))
    node, key = places[data.draw(st.integers(0, len(places) - 1))]
    node[key] = value
    path.write_text(json.dumps(document), "utf-8")
    with suppress(InputError):
        load(path).solve().render("text")
