"""XMLBIF 0.3, as JavaBayes, AIspace, Weka, pgmpy and aGrUM write it."""

from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from derivhmm.domains.network.files.imported import Imported, require_count
from derivhmm.errors import InputError


@dataclass
class _Element:
    """ElementTree's own would not know its line."""

    tag: str
    line: int
    parts: list[str] = field(default_factory=list)
    children: list["_Element"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.parts).strip()

    def every(self, *tags: str) -> list["_Element"]:
        return [child for child in self.children if child.tag in tags]

    def only(self, tag: str) -> "_Element":
        if len(found := self.every(tag)) != 1:
            raise InputError("xml-needs-one", line=self.line, outer=self.tag, inner=tag)
        return found[0]


def _parsed(text: str) -> _Element:
    parser, opened = expat.ParserCreate(), [_Element("", 1)]

    def start(tag: str, _: object) -> None:
        opened[-1].children.append(element := _Element(tag.upper(), parser.CurrentLineNumber))
        opened.append(element)

    def refuse_entity(*_: object) -> NoReturn:
        raise InputError("xml-entity", line=parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EntityDeclHandler = start, refuse_entity
    parser.EndElementHandler = lambda _: opened.pop()
    parser.CharacterDataHandler = lambda data: opened[-1].parts.append(data)
    skipped = len(text) - len(text.lstrip())  # XML allows nothing before its declaration
    try:
        parser.Parse(text[skipped:].replace("?>", "?>" + text[:skipped], 1), True)
    except expat.ExpatError as error:
        raise InputError("xml-invalid", line=error.lineno, problem=expat.ErrorString(error.code)) from None
    return opened[0].children[0]


def read_xmlbif(text: str, network: Imported) -> None:
    root = _parsed(text).only("NETWORK")
    for variable in root.every("VARIABLE"):
        values = [value.text for value in variable.every("OUTCOME", "VALUE")]
        network.declare(variable.only("NAME").text, values, variable.line)
    for definition in root.every("DEFINITION", "PROBABILITY"):
        name, parents = definition.only("FOR").text, [parent.text for parent in definition.every("GIVEN")]
        count, width = network.relate(name, parents, definition.line)
        if definition.every("TABLE"):  # a decision has none
            table = definition.only("TABLE")
            require_count(name, entries := table.text.replace(",", " ").split(), count * width, table.line)
            # The variable's own value varies fastest.
            network.fill(name, [entries[row * width : (row + 1) * width] for row in range(count)], [table.line] * count)
