from contextlib import ExitStack

import pytest

from support.served import Served


@pytest.fixture
def serve(home):
    """Starts servers, stops them afterwards, and checks that none logged a fault."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Served(**options))
    log = home / "errors.log"
    assert not log.exists(), log.read_text()
