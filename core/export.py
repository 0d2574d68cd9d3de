"""Writes a report as text or Markdown, or through another writer, never over a fight."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from escarmouche.core.catalogue import Catalogue
from escarmouche.core.fight_file import is_fight_file
from escarmouche.core.files import staged
from escarmouche.core.messages import Refusal, say
from escarmouche.core.report import Block

Writer = Callable[[Sequence[Block], Catalogue, Path], None]

_MARKDOWN_SIGNS = re.compile(r"[\\`*_{}\[\]<>#|~&$!]|^[-+=]|(?<=[0-9])[.)](?=\s)")
_MARKDOWN_HEADINGS = {"title": "# ", "heading": "## ", "subheading": "### ", "subtitle": ""}


def as_text(blocks: Iterable[Block]) -> str:
    lines: list[str] = []
    for block in blocks:
        if block.kind in ("title", "heading"):
            rule = "=" if block.kind == "title" else "-"
            lines += ["", block.text, rule * len(block.text)]
        elif block.kind == "subheading":
            lines += ["", f"[ {block.text} ]"]
        else:
            lines += [block.text, f"    {block.details}"] if block.details else [block.text]
    return "".join(f"{line}\n" for line in lines)


def as_markdown(blocks: Iterable[Block]) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)

    lines: list[str] = []
    for block in blocks:
        if block.kind in _MARKDOWN_HEADINGS:
            lines += ["", _MARKDOWN_HEADINGS[block.kind] + escaped(block.text), ""]
        elif block.details:
            lines += [f"- {escaped(block.text)}  ", f"  {escaped(block.details)}"]
        else:
            lines.append(f"- {escaped(block.text)}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


def _plain(layout: Callable[[Iterable[Block]], str]) -> Writer:
    def write(blocks: Sequence[Block], words: Catalogue, path: Path) -> None:
        path.write_text(layout(blocks).lstrip("\n"), encoding="utf-8")

    return write


PLAIN_WRITERS = {".txt": _plain(as_text), ".md": _plain(as_markdown)}


def require_not_a_fight(path: Path) -> None:
    if is_fight_file(path):
        raise Refusal(say("file.is_a_fight"), places=(str(path),))


def export(
    blocks: Sequence[Block], words: Catalogue, path: Path, writers: Mapping[str, Writer]
) -> None:
    """Write with the writer that the extension names. A failure leaves no file behind."""
    require_not_a_fight(path)
    writer = writers.get(path.suffix.lower())
    if writer is None:
        raise Refusal(say("file.extension", extensions=tuple(writers)), places=(str(path),))
    with staged(path) as temporary:
        writer(blocks, words, temporary)
