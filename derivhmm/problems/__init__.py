"""Problems, questions and results in general, and what a kind of model must provide."""

from derivhmm.problems.context import Context, Route
from derivhmm.problems.languages import Style, language_asked_in, language_of, notation_of, speaking
from derivhmm.problems.options import OPTION_KEYS, NumberMode, Options
from derivhmm.problems.problem import PROSE, Evidence, Example, Model, Problem, Question, Reading
from derivhmm.problems.result import AnswerPart, Conditions, Parts, Piece, Remark, Result, Tree, is_by_time, parts_of
from derivhmm.problems.solving import Solved, begin, cached_answer, solve
from derivhmm.problems.task import Displays, Task, rival
