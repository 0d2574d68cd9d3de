import gc
import weakref


class Knot:
    def __init__(self):
        self.itself = self


def test_garbage_is_collected_in_the_pause_after_a_key(gm, qtbot):
    gc.disable()
    try:
        gm.press("Space")
        garbage = weakref.ref(Knot())
        assert garbage() is not None
        qtbot.waitUntil(lambda: garbage() is None)
    finally:
        gc.enable()
