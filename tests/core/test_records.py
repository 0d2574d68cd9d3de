from dataclasses import field, replace

import pytest

from escarmouche.core.records import record


@record
class Blow:
    damage: int
    zone: str = "head"
    note: str = field(default="", compare=False, repr=False)


@record(slots=True)
class Heal:
    damage: int
    zone: str = "head"


def test_records_are_equal_by_their_class_and_their_compared_fields():
    assert Blow(3, note="rolled") == Blow(3)
    assert len({Blow(3, note="rolled"), Blow(3), Blow(4), Blow(3, "arm")}) == 3
    assert Blow(3) != Heal(3)
    assert Blow(3) != (3, "head")


def test_a_record_is_a_dataclass():
    assert replace(Heal(3), zone="arm") == Heal(3, "arm")
    assert repr(Blow(3, note="rolled")) == "Blow(damage=3, zone='head')"


def test_a_record_with_a_list_has_no_hash():
    with pytest.raises(TypeError):
        hash(Blow([3]))


def test_a_record_may_have_no_field():
    @record
    class Miss:
        pass

    assert {Miss(), Miss()} == {Miss()}


def test_a_record_may_be_equal_only_to_itself():
    @record(eq=False)
    class Die:
        sides: int

    assert len({Die(6), Die(6)}) == 2


def test_a_record_keeps_the_methods_that_it_defines():
    @record
    class Name:
        text: str

        def __eq__(self, other):
            return self.text.lower() == other.text.lower()

        def __hash__(self):
            return hash(self.text.lower())

    assert len({Name("Ysolde"), Name("YSOLDE")}) == 1
