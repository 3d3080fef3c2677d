"""What an opponent is sent, and how its answers are found among whatever it prints."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lamplighter.frontends.cli.output.fields import as_json

VERDICTS = ("unique", "multiple", "none")
STATUSES = (*VERDICTS, "unknown", "error")
LONGEST_ANSWER = 1 << 20  # bytes; the solution of the largest board takes a fifteenth of it
LONGEST_QUOTE = 160  # characters

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class Question(NamedTuple):
    """A puzzle's record, as the line that is sent."""

    id: str
    line: bytes

    @classmethod
    def of(cls, record: Mapping[str, Any], default_id: str) -> "Question":
        record = {"id": default_id, **record}
        return cls(record["id"], f"{as_json(record)}\n".encode())


class Claim(NamedTuple):
    """What an opponent said of one puzzle."""

    status: str
    id: str | None = None
    solution: object = None
    error: str = ""


class AnswerReader:
    """Picks the answers out of a program's output, in bounded memory."""

    def __init__(self) -> None:
        self.ignored_lines = 0
        self.last_ignored = ""
        self._unfinished_line = b""
        self._open_object = ""

    def feed(self, data: bytes) -> Iterator[Claim]:
        """The answers that this piece of output completes. An empty piece ends the output."""
        lines = (self._unfinished_line + data).replace(b"\r", b"\n").split(b"\n")
        self._unfinished_line = lines.pop()[:LONGEST_ANSWER] if data else b""
        for line in lines:
            text = _COLOUR.sub("", line.decode("utf-8", "replace")).lstrip("\ufeff").rstrip()
            if text and (answer := self._read_line(text)):
                yield answer

    def _read_line(self, text: str) -> Claim | None:
        # jq and json.dumps(indent=...) spread an object over lines, indenting all but its braces.
        start, self._open_object = self._open_object, ""
        if start and text == "}":
            text = start + text
        elif start and text[0].isspace() and len(start) < LONGEST_ANSWER:
            self._open_object = start + text.lstrip()
            return None
        elif text == "{":
            self._open_object = text
            return None
        answer = _parse(text.lstrip())
        if answer is None:
            self.ignored_lines += 1
            self.last_ignored = shortened(text)
        return answer


def shortened(text: str) -> str:
    """A program's words, cut to fit in a message."""
    text = text.strip()
    return text if len(text) <= LONGEST_QUOTE else f"{text[: LONGEST_QUOTE - 3]}..."


def _parse(text: str) -> Claim | None:
    if not text.startswith("{"):
        word = text.strip('"').lower()
        return Claim(word) if word in STATUSES else None
    try:
        fields = json.loads(text)
        status = str(fields["status"])
    except (ValueError, KeyError, RecursionError):
        return None
    id = fields["id"] if isinstance(fields.get("id"), str) else None
    if status.lower() in STATUSES:
        error = shortened(str(fields.get("error") or ""))
        return Claim(status.lower(), id, fields.get("solution"), error)
    # Without an id this may be a line of a log, which must not be taken for the answer.
    return None if id is None else Claim("error", id, error=f'status "{shortened(status)}"')
