"""The tables of a saved web page, as grids of text."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

_A_PAGE = re.compile(
    r"(?is)\s*(<\?xml[^>]*>\s*)?<(!doctype html|!--|html|head|body|table|meta|div)"
)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "caption"})
_LINE_BREAKS = _HEADINGS | {"br", "p", "div", "li"}
_UNSEEN = frozenset({"script", "style", "title", "template"})
_MOST_SPANNED = 50
_FIGURES = re.compile(r"\d[\W\d]*")
_WITHIN_A_LINE = frozenset({"span", "abbr", "a", "b", "i", "em", "strong", "small", "sup"})
_NOT_SHOWN = re.compile(r"display\s*:\s*none")
_STRUCK = frozenset({"s", "del", "strike"})


@dataclass
class Grid:
    """A table's text. `struck_rows` count from 1."""

    rows: list[list[str]] = field(default_factory=list)
    struck_rows: set[int] = field(default_factory=set)


def is_web_page(text: str) -> bool:
    return bool(_A_PAGE.match(text))


def read_page(text: str) -> tuple[list[Grid], str]:
    """Return a page's tables, and its text for a page that has none.

    The heading above a table becomes its title row. Tables with the same first row are joined,
    as a page often has one for each week or division. So is one that goes on with no headings.
    """
    parser = _PageParser()
    parser.feed(text)
    parser.close()
    grids: dict[tuple[str, ...], Grid] = {}
    headings: tuple[str, ...] = ()
    for table in parser.tables:
        rows = [[_tidied(cell) for cell in row] for row in table.rows]
        first = next((row for row in rows if sum(map(bool, row)) > 1), None)
        if not table.is_layout and (first or len(rows) > 1):
            title = [[_tidied(table.title)]] if table.title else []
            top = tuple(first or rows[0])
            goes_on = len(top) == len(headings) and any(map(_FIGURES.fullmatch, top))
            headings = headings if goes_on and not table.has_headings else top
            grid = grids.setdefault(headings, Grid())
            grid.rows.extend(title)
            grid.struck_rows.update(len(grid.rows) + number for number in table.struck_rows)
            grid.rows.extend(rows)
    return list(grids.values()), _tidied(parser.text)


def _tidied(pieces: list[str]) -> str:
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(filter(None, lines))


@dataclass
class _Table:
    """A table being read. A cell is a list of pieces of text, shared by the rows that it spans."""

    title: list[str]
    rows: list[list[list[str]]] = field(default_factory=list)
    spans: dict[int, tuple[int, list[str]]] = field(default_factory=dict)
    cell: list[str] = field(default_factory=list)
    struck_rows: set[int] = field(default_factory=set)
    is_layout: bool = False
    has_headings: bool = False

    def add_row(self) -> None:
        self.rows.append([])
        self._fill_spans()

    def add_cell(self, across: int, down: int) -> None:
        if not self.rows:
            self.add_row()
        self.cell, row = [], self.rows[-1]
        self.spans[len(row)] = (len(self.rows) + down - 1, self.cell)
        row += [self.cell, *([] for _ in range(across - 1))]
        self._fill_spans()

    def _fill_spans(self) -> None:
        row = self.rows[-1]
        while (span := self.spans.get(len(row))) and span[0] >= len(self.rows):
            row.append(span[1])


class _PageParser(HTMLParser):
    """Goes by opening tags, because a page need not close its rows or cells."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self.text: list[str] = []
        self._open: list[_Table] = []
        self._heading: list[str] = []
        self._inside = ""
        self._striking = ""  # the open tag that strikes its text through
        self._asides: list[str] = []  # the open tags of words that are no part of a cell's text

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        self._note_how_text_is_shown(tag, attributes)
        if tag in _LINE_BREAKS:
            self._write("\n")
        if tag in _UNSEEN or tag in _HEADINGS:
            self._inside = tag
        if tag == "caption" and self._open:
            self._open[-1].title = self._open[-1].cell = []
        elif tag in _HEADINGS:
            self._heading = []
        elif tag == "table":
            if self._open:
                self._open[-1].is_layout = True
            self._open.append(_Table(self._heading))
            self.tables.append(self._open[-1])
            self._heading = []
        elif tag == "tr" and self._open:
            self._open[-1].add_row()
        elif tag in ("td", "th") and self._open:
            self._open[-1].has_headings |= tag == "th"
            self._open[-1].add_cell(
                _span(attributes.get("colspan")), _span(attributes.get("rowspan"))
            )

    def handle_endtag(self, tag: str) -> None:
        if [tag] == self._asides[-1:]:
            self._asides.pop()
        if tag == self._striking:
            self._striking = ""
        if tag == self._inside:
            self._inside = ""
        if tag == "table" and self._open:
            self._open.pop()
        elif tag in _LINE_BREAKS:
            self._write("\n")

    def handle_data(self, data: str) -> None:
        if self._inside not in _UNSEEN and not self._asides:
            self._write(data.replace("\n", " "))

    def _note_how_text_is_shown(self, tag: str, attributes: dict[str, str | None]) -> None:
        if tag not in _WITHIN_A_LINE:
            self._asides.clear()
        elif self._asides or self._is_an_aside(tag, attributes):
            self._asides.append(tag)
        if tag in _STRUCK or "line-through" in (attributes.get("style") or ""):
            self._striking = tag
        elif tag == "tr":
            self._striking = ""

    def _is_an_aside(self, tag: str, attributes: dict[str, str | None]) -> bool:
        """Whether a tag holds hidden words, such as a short name, or a footnote's mark."""
        follows_a_figure = bool(self.text) and self.text[-1].rstrip()[-1:].isdecimal()
        is_hidden = "hidden" in attributes or bool(_NOT_SHOWN.search(attributes.get("style") or ""))
        return is_hidden or (tag == "sup" and not follows_a_figure)

    def _write(self, text: str) -> None:
        self.text.append(text)
        if self._open:
            table = self._open[-1]
            table.cell.append(text)
            if self._striking and table.rows and text.strip():
                table.struck_rows.add(len(table.rows))
        if self._inside in _HEADINGS - {"caption"}:
            self._heading.append(text)


def _span(written: str | None) -> int:
    return (
        min(int(written), _MOST_SPANNED)
        if re.fullmatch(r"[1-9]\d{0,3}", written or "") and written
        else 1
    )
