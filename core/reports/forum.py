"""Lays a report out for a forum, as BBCode, or for Discord, as messages that fit its limit."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from escarmouche.core.reports.blocks import Block

#: The most characters in one Discord message.
DISCORD_LIMIT = 2000

_Style = Literal["title", "heading", "round", "strong", "quote", "plain", "small"]
_HEADINGS = ("title", "heading", "round")
#: A kind of block that is not listed is a plain line.
_STYLES: dict[str, _Style] = {
    "title": "title",
    "subtitle": "small",
    "heading": "heading",
    "subheading": "round",
    "summary": "strong",
    "gm": "quote",
}
#: The marks that decide a line's style, whatever its kind.
_MARKED: dict[str, _Style] = {"fall": "strong", "note": "quote", "side": "strong"}
#: Only the tags that every forum knows. Sizes, for one, mean something else on each.
_BBCODE: dict[_Style, str] = {
    "title": "\n[b][u]{}[/u][/b]",
    "heading": "\n[b][u]{}[/u][/b]",
    "round": "\n[b]{}[/b]",
    "strong": "[b]{}[/b]",
    "quote": "[quote]{}[/quote]",
    "plain": "{}",
    "small": "[i]{}[/i]",
}
_DISCORD: dict[_Style, str] = {
    "title": "# {}",
    "heading": "## {}",
    "round": "### {}",
    "strong": "**{}**",
    "quote": "> {}",
    "plain": "{}",
    "small": "-# {}",
}

#: BBCode has no escape that every forum knows, and a backslash does not stop a Discord mention.
#: A zero-width space within a tag, a mention, a link or a smiley does, and cannot be seen.
_ZERO_WIDTH_SPACE = "\u200b"
_PLACES_TO_BREAK = re.compile(
    r"""
    (?<=[\[<@])                  # tags and mentions
    | (?<=[:;&])(?=\S)           # smileys, links and entities
    | (?<=\w\.)(?=[A-Za-z])      # addresses such as www.example.org
    | (?<=8)(?=-?\))             # the smiley 8)
    """,
    re.VERBOSE,
)
_DISCORD_SIGNS = re.compile(r"[\\*_~`|<>#\[\]]|^[-+]")
_LIST_NUMBER = re.compile(r"^[0-9]+(?=[.)])")
#: Escaping turns a character into three at most, and a line's own markup takes a few more.
_LONGEST_SAFE_LINE = (DISCORD_LIMIT - 10) // 3


class _Line(NamedTuple):
    style: _Style
    text: str


def as_bbcode(blocks: Iterable[Block]) -> str:
    return "".join(_BBCODE[style].format(_inert(text)) + "\n" for style, text in _lines(blocks))


def discord_parts(blocks: Iterable[Block]) -> list[str]:
    """Cut a report into messages, between lines. Only a line too long for one is itself cut."""
    parts: list[list[str]] = []
    room = 0
    for passage in _passages(_lines(blocks)):
        lines = [each for line in passage for each in _discord_lines(line)]
        whole = "\n".join(lines)
        for piece in [whole] if discord_length(whole) <= DISCORD_LIMIT else lines:
            needed = discord_length(piece) + len("\n")
            if needed > room:
                parts.append([])
                # A message's first line has no line break before it.
                room = DISCORD_LIMIT + len("\n")
            parts[-1].append(piece)
            room -= needed
    return ["\n".join(part) for part in parts]


def discord_length(text: str) -> int:
    """Count in UTF-16 units, the strictest way to count: most emoji take two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _discord_lines(line: _Line) -> list[str]:
    def written(text: str) -> str:
        escaped = _DISCORD_SIGNS.sub(r"\\\g<0>", _inert(text))
        return _DISCORD[line.style].format(_LIST_NUMBER.sub(r"\g<0>\\", escaped))

    if discord_length(whole := written(line.text)) <= DISCORD_LIMIT:
        return [whole]
    pieces = textwrap.wrap(line.text, _LONGEST_SAFE_LINE, break_on_hyphens=False)
    return [written(piece.strip()) for piece in pieces]


def _inert(text: str) -> str:
    return _PLACES_TO_BREAK.sub(_ZERO_WIDTH_SPACE, text)


def _passages(lines: Iterable[_Line]) -> Iterator[list[_Line]]:
    """Group the lines that belong in one message: a heading, what follows it, and its sums."""
    passage: list[_Line] = []
    for line in lines:
        if passage and line.style != "small" and passage[-1].style not in _HEADINGS:
            yield passage
            passage = []
        passage.append(line)
    if passage:
        yield passage


def _lines(blocks: Iterable[Block]) -> Iterator[_Line]:
    """Make one line of each text, so that none of it can start a line of markup."""
    for style, text in _texts(blocks):
        if one_line := " ".join(text.splitlines()).strip():
            yield _Line(style, one_line)


def _texts(blocks: Iterable[Block]) -> Iterator[_Line]:
    """Discord has no tables, and not every forum has: each row names its own figures."""
    labels: tuple[str, ...] = ()
    for block in blocks:
        if block.kind == "columns":
            labels = block.cells
        elif block.kind == "row":
            yield _Line("strong", block.text)
            yield _Line("small", " · ".join(map("{}\u00a0{}".format, labels, block.cells)))
        elif block.kind == "chart":
            yield _Line("plain", block.text)
            for name, levels in (("", block.cells), *block.series):
                yield _Line("small", f"{name} {' → '.join(map(str, levels))}")
        else:
            yield _Line(_MARKED.get(block.mark) or _STYLES.get(block.kind, "plain"), block.text)
            yield _Line("small", block.details)
