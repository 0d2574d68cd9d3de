"""A spreadsheet as rows of text, whichever way it was saved."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import field
from itertools import islice, zip_longest
from pathlib import Path

from escarmouche.core.library.rosters.limits import HEADER_WITHIN, SIZE_LIMIT_MB, Row, bounded
from escarmouche.core.records import record
from escarmouche.core.validation.files import decode, read_bytes
from escarmouche.core.words.messages import Message, Refusal, say

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")

#: Counts the known headings in a row.
Score = Callable[[Row], int]


@record
class Table:
    """The cells of a text file, or of the worksheet called `name`. No row ends in a blank cell."""

    rows: list[Row]
    name: str = ""
    hidden: bool = False
    #: In a text file, the number of cells on each line, blank ones included.
    widths: list[int] = field(default_factory=list)

    def likeness(self, score: Score) -> tuple[int, int]:
        """Rate this as a roster. Headings along a row count before any down a column."""
        top = self.rows[:HEADER_WITHIN]
        across = max(map(score, top), default=0)
        down = max(map(score, transposed(top)), default=0)
        return (across, 0) if across > 1 else (0, max(across, down))

    def put(self, row: int, column: int, text: str) -> None:
        """Correct a cell. The file is not touched."""
        cells = self.rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text
        while cells and not cells[-1].strip():
            cells.pop()

    def not_read(self) -> Message:
        key = "roster.hidden_worksheet" if self.hidden else "roster.other_worksheet"
        return say(key, name=self.name)


def transposed(rows: list[Row]) -> list[Row]:
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def read_tables(path: Path, score: Score) -> list[Table]:
    """Read the tables that hold anything, the likeliest first and the hidden ones last."""
    data = read_bytes(path, SIZE_LIMIT_MB)
    try:
        tables = [table for table in _tables(data, score) if any(table.rows)]
        if not tables:
            raise Refusal(say("file.empty"))
        if all(table.hidden for table in tables):
            raise Refusal(say("roster.only_hidden"))
    except Refusal as refusal:
        raise refusal.at(str(path)) from None
    return sorted(tables, key=lambda table: (not table.hidden, table.likeness(score)), reverse=True)


def _tables(data: bytes, score: Score) -> list[Table]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(say("roster.old_format"))
    if data.startswith(b"PK\x03\x04"):
        # Imported here, because the workbook libraries are slow to load.
        from escarmouche.core.library.rosters.workbooks import read_workbook

        return [Table(each.rows, each.name, each.hidden) for each in read_workbook(data)]
    # Old programs end a file with Ctrl+Z, and Excel for Mac saves CSV in Mac Roman.
    return [text_table(decode(data.removesuffix(b"\x1a"), also=("mac-roman",)), score)]


def text_table(text: str, score: Score) -> Table:
    """Read CSV with the separator that gives the most known headings."""
    text = text.replace("\ufeff", "")

    def merit(separator: str) -> tuple[tuple[int, int], int]:
        try:
            top = list(islice(_rows(text[:200_000], separator), HEADER_WITHIN))
        except Refusal:
            return (0, 0), 0
        return Table(top).likeness(score), len(max(top, key=score, default=[]))

    separator = max("\t;,", key=merit)
    # Only the strict reader notices an unclosed quote, which would swallow the rows after it.
    # It also objects to a harmless space after a closing quote, so it gets no spaces.
    widths = [len(row) for row in _rows(text.replace(" ", ""), separator, strict=True)]
    return Table(bounded(_rows(text, separator)), widths=widths)


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    number = 1
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            yield row
            number += 1
    except csv.Error:
        raise Refusal(say("roster.bad_quotes"), places=(say("place.row", row=number),)) from None
