"""Which part of a text is its final answer.

Nothing here solves the puzzle or tries the rules, so a text has one reading whether that is right
or wrong, and one that offers several boards gains nothing by it.
"""

import json
import re
from contextlib import suppress

from lamplighter.engine import Cell, Puzzle
from lamplighter.puzzles.answers.grids import Drawn, boards_in, in_lines
from lamplighter.puzzles.answers.places import Listed, lists_in

_THOUGHT = re.compile(r"(?i)<(/?)(?:think|thinking|thought|reasoning|scratchpad)>")
_TAG = re.compile(r"(?i)<(/?)(?:final[_ -]?)?(?:answer|solution)>")
_FINAL = r"final (?:answer|solution|grid|board)"
_HEADING = re.compile(rf"(?im)\b{_FINAL}(?: is)?\**:\**|^[#* ]{{0,9}}{_FINAL}\**$")
_KEYS = ("final_answer", "answer", "solution", "bulbs", "lights")
_LEAD = 200  # the characters before a board or list that may say what it is

_IS_ANSWER = re.compile(r"(?i)(?:answer|solution)(?:.* is)?\W*$").search
_IS_BULBS = re.compile(
    r"(?i)answer|solution|bulb|lights|lamp|lantern|plac|coordinates|positions|row \| col|^$"
).search
_IS_REMARK = re.compile(
    r"(?i)wall|clue|dark|empty|cross|check|verif|adjacent|neighbo|n[o']t\b"
    r"|\b(?:lit|has|column \d)\b"
).search
_IS_ASIDE = re.compile(
    r"(?i)for (?:comparison|reference)|example(?!.*valid)|would be (?:wrong|incorrect)"
    r"|(?:earlier|previously),? I (?:had|tried)"
    r"|(?:earlier|previous|first|failed|wrong) (?:attempt|try|guess)(?: was| had been)?[\W\d]*$"
).search
_IS_RIVAL = re.compile(r"(?i)\W*(?:or|alternatively)\b").match


class UnreadableError(ValueError):
    """A text has no one final answer. The message says why."""


def final_answer(text: str, puzzle: Puzzle) -> Drawn | Listed:
    """The last board or list of bulbs in the part of the text that is marked as the answer."""
    text = _after_thinking(text)
    part, is_enclosed = _marked_part(_unwrapped(text))
    part = in_lines(part, puzzle)
    boards = list(boards_in(part, puzzle))
    found: dict[frozenset[Cell], Drawn | Listed] = {}  # those that still stand, by their bulbs
    end = earlier = 0
    answers: list[Drawn | Listed] = [*boards, *lists_in(part, text, puzzle)]
    for answer in sorted(answers, key=lambda one: one.start):
        lead = _lead(part[max(end, answer.start - _LEAD) : answer.start])
        end, bulbs = answer.end, _bulbs_of(answer)
        is_remark = isinstance(answer, Listed) and not _lists_the_bulbs(answer, part, lead, earlier)
        if bulbs and not (is_remark or _IS_ASIDE(lead)):
            if not (is_enclosed or _IS_RIVAL(lead)):
                found.clear()
            found[bulbs], earlier = answer, len(bulbs)
    if len(found) > 1:
        raise UnreadableError("The text gives more than one answer, and chooses none.")
    if found:
        return found.popitem()[1]
    if len(boards) == 1 and not re.search(r"(?<!`)\b[A-Za-z][a-z]{2}", part):
        return boards[0]  # an empty board, and nothing else
    if boards and not any(map(_bulbs_of, boards)):
        raise UnreadableError("The text has the puzzle, but no bulbs.")
    size = f"{puzzle.rows}x{puzzle.columns}"
    raise UnreadableError(f"The text does not end in a {size} board or a list of bulbs.")


def _after_thinking(text: str) -> str:
    for tag in [*_THOUGHT.finditer(text)][-1:]:
        if not tag[1]:
            raise UnreadableError("The text ends before its reasoning does.")
        return text[tag.end() :]
    return text


def _unwrapped(text: str) -> str:
    """The answer within a JSON object, if that is the whole text."""
    with suppress(ValueError, RecursionError):
        value = json.loads(text.strip().strip("`").removeprefix("json"))
        for key in (key for key in _KEYS if isinstance(value, dict) and key in value):
            inner = value[key]
            return inner if isinstance(inner, str) else json.dumps(inner, ensure_ascii=False)
        return json.dumps(value, ensure_ascii=False)
    return text


def _marked_part(text: str) -> tuple[str, bool]:
    """What the last tags, box or heading mark as the answer, and whether it has a marked end."""
    parts = [(0, len(text), False)]
    tags = [*_TAG.finditer(text)]
    for tag, after in zip(tags, [*tags[1:], None], strict=False):
        end = after.start() if after else len(text)
        is_whole = bool(after and after[1])
        if not tag[1] and (is_whole or not after) and text[tag.end() : end].strip(" .\n"):
            parts.append((tag.end(), end, is_whole))
    if (box := text.rfind("\\boxed{")) >= 0:
        start = box + len("\\boxed{")
        parts.append((start, _closing_brace(text, start), True))
    for heading in [*_HEADING.finditer(text)][-1:]:
        start, end, is_enclosed = max(parts)
        is_inside = start <= heading.start() < end
        if not re.search(r"\babove\b", text[heading.end() : heading.end() + 40]):
            rest = (end, is_enclosed) if is_inside else (len(text), False)
            parts.append((heading.end(), *rest))
    start, end, is_enclosed = max(parts)
    return text[start:end], is_enclosed


def _closing_brace(text: str, start: int) -> int:
    depth = 1
    for brace in re.compile("[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)


def _lead(text: str) -> str:
    """The sentence that a text ends in, unless a full stop and a new line have closed it."""
    text = re.sub(r"(?i)```\w*|\brow \d+:", "", text)
    if re.search(r"[a-z)][.!?] *\n[\W\d]*$", text):
        return ""
    sentences = re.split(r"(?<=[a-z)][.!?])\s|\n", text)
    return next((each for each in reversed(sentences) if re.search(r"[A-Za-z]{2}", each)), "")


def _bulbs_of(answer: Drawn | Listed) -> frozenset[Cell]:
    """Its bulbs, with any sign that is not known: such a board is no copy of the puzzle."""
    if isinstance(answer, Listed):
        return frozenset(answer.cells)
    rows = enumerate(answer.rows)
    return frozenset(
        (r, c) for r, row in rows for c, sign in enumerate(row) if sign not in ".#01234"
    )


def _lists_the_bulbs(answer: Listed, text: str, lead: str, earlier: int) -> bool:
    """Whether places are given as the answer, and are not a remark about some cells."""
    count, after = len(answer.cells), text[answer.end : answer.end + _LEAD]
    ends_sentence = re.match(r"[^\w\n]*(?:[.\n]|\Z|\w+[- ](?:index|based))", after)
    is_long = 2 * count > earlier and (count > 1 or not lead)
    if _IS_ANSWER(lead):
        return bool(ends_sentence) or is_long
    is_bulbs = _IS_BULBS(lead) and not _IS_REMARK(lead.rpartition(", ")[2])
    return bool(is_bulbs and is_long and (ends_sentence or (lead and count > 2)))
