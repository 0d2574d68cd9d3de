"""A step as the JSON that a fight file holds."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from escarmouche.core.engine import Done
from escarmouche.core.events import Event
from escarmouche.core.messages import Message


@dataclass(frozen=True, slots=True)
class Body:
    """What opening a fight reads of a step."""

    label: Message
    events: tuple[Annotated[Event, Field(discriminator="tag")], ...]


@cache
def _adapter() -> TypeAdapter[Body]:
    return TypeAdapter(Body)


def write_body(done: Done) -> str:
    return _adapter().dump_json(Body(done.label, done.events)).decode()


def read_body(text: str) -> Body:
    return _adapter().validate_json(text)


def write_command(done: Done) -> str:
    """The command with its answers, which is all that playing the step again would need."""
    answers: list[dict[str, Any]] = [
        {**key._asdict(), answer.kind: answer.value, "rolled": answer.rolled}
        for key, answer in done.answers.items()
    ]
    command = done.command
    stored = {"do": command.do, "args": command.args, "force": command.force, "answers": answers}
    return json.dumps(stored, separators=(",", ":"))
