from itertools import groupby, pairwise
from random import Random

import pytest

from escarmouche.gui.export.pages import Piece, paginate

WIDTH, HEIGHT = 5000, 7000


def sections(random):
    """Sections in one to three columns, each under a heading, with subheadings here and there."""
    for _ in range(30):
        columns = random.randint(1, 3)
        yield Piece(200, print, 1, keeps_next=True)
        for _ in range(random.randint(1, 60)):
            if random.random() < 0.2:
                yield Piece(150, print, columns, keeps_next=True)
            yield Piece(random.choice((100, 100, 300, 2500)), print, columns)


@pytest.mark.parametrize("seed", range(10))
def test_pieces_keep_their_order_fit_the_page_and_follow_their_heading(seed):
    pieces = list(sections(Random(seed)))
    pages = list(paginate(pieces, WIDTH, HEIGHT))
    assert [id(each.piece) for page in pages for each in page] == list(map(id, pieces))
    for page in pages:
        assert max(each.y + each.piece.height for each in page) <= HEIGHT
        for _, run in groupby(page, lambda each: each.x):
            column = list(run)
            assert not column[-1].piece.keeps_next
            assert all(a.y + a.piece.height <= b.y for a, b in pairwise(column))


def test_a_tables_head_is_repeated_on_the_next_page():
    head = Piece(100, print, keeps_next=True)
    rows = [Piece(1000, print, head=head) for _ in range(10)]
    assert [page[0].piece for page in paginate([head, *rows], WIDTH, HEIGHT)] == [head, head]
