"""The examples in the manual, run in order, page by page."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from derivhmm import limits
from derivhmm.domains import every_domain
from derivhmm.problems.problem_file import problem_keys, schema_text
from tests.conftest import EXAMPLES, ROOT, needs

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def with_examples(pages):
    for page in pages:
        if re.search("```(console|pycon)", text := read(page)):
            yield pytest.param(page, id=page.name, marks=[needs("pdflatex")] * ("sheet.pdf" in text))


@pytest.mark.parametrize("page", list(with_examples(PAGES)))
def test_the_examples_do_what_the_page_says(page, run, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    session = ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", read(page), re.DOTALL):
        if named := re.match(r"[#%] (\S+\.\w+)\n", block):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(block, encoding="utf-8")
        session += block * (language == "pycon")
        for command, *shown in (part.splitlines() for part in block.split("$ derivhmm ")[1:] if language == "console"):
            result = run(*shlex.split(command))
            assert result.status == int(command.startswith("check") and "--blank" not in command), result.err
            assert [line for line in shown if line not in result.out] == []
    examples = doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r'(?:\]\(|src=")([\w./-]+)#?([\w-]*)', read(page)):
        assert (page.parent / target).exists()
        assert not anchor or re.search(f"(?im)^#+ {anchor.replace('-', '.')}$", read(page.parent / target))


def test_every_key_question_mistake_and_limit_is_documented():
    reference = read("problem-file.md") + read("sheets.md") + read("networks.md")
    for domain in every_domain():
        names = [*(key.name for key in problem_keys(domain)), *domain.tasks]
        assert [name for name in names if not re.search(f"(?i)`(--)?{name}\\b", reference)] == []
        assert [name for name in domain.preference if f"`{name}`" not in read("checking.md")] == []
    stated = {name: f"{limit:,}" for name, limit in vars(limits).items() if name.isupper()}
    assert [name for name, figure in stated.items() if figure not in read("limits.md")] == []


def test_the_published_schema_is_current():
    assert read("problem.schema.json") == schema_text(every_domain())
