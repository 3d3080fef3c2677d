"""Which part of a text is its final answer.

Nothing here solves the puzzle or tries the rules, so a text has one reading whether that is right
or wrong, and one that offers several boards gains nothing by it.
"""

import json
import re
from contextlib import suppress

from lamplighter.engine import Cell, Puzzle
from lamplighter.puzzles.answers import wording
from lamplighter.puzzles.answers.grids import Drawn, boards_in, in_lines
from lamplighter.puzzles.answers.places import Listed, as_bare_places, lists_in

Bulbs = frozenset[Cell]
Found = Drawn | Listed

_THOUGHT = re.compile(r"(?i)<(/?)(?:think|thinking|thought|reasoning|scratchpad)>")
_TAG = re.compile(r"(?i)<(/?)(?:final[_ -]?)?(?:answer|solution)>")
_FINAL = r"final (?:answer|solution|grid|board)"
_HEADING = re.compile(rf"(?im)\b{_FINAL}(?: is)?\**:\**|^[#* ]{{0,9}}{_FINAL}\**$")
_KEYS = ("final_answer", "final", "answer", "solution", "bulbs", "lights")
_LEAD = 200  # the characters before a board or list that may say what it is
_COUNT = re.compile(rf"(?i)(?:{_FINAL}[^\n\d]{{0,12}})?\\boxed\{{[1-9]\d?\}}")  # of the bulbs

_WITHDRAWN = "The words after the last whole answer may withdraw or amend it."
_IN_PARTS = "The text names more places after its answer, which may be bulbs too."
_RIVALS = "The text gives more than one answer, and chooses none."


class UnreadableError(ValueError):
    """A text has no one final answer. The message says why."""


def final_answer(text: str, puzzle: Puzzle) -> Found:
    """The one board or list of bulbs that stands at the end of the text."""
    text = _after_thinking(text)
    *parts, is_marked = _marked_part(_COUNT.sub("", _unwrapped(text)))
    part, rest = (as_bare_places(in_lines(each, puzzle)) for each in parts)
    whole = f"{part}\ndone.\n{rest}" if rest else part
    boards = list(boards_in(whole, puzzle))
    drawn = {at for one in boards if len(one.rows[0]) > 2 for at in range(one.start, one.end)}
    lists = (one for one in lists_in(whole, text, puzzle) if one.start not in drawn)  # as B1 may be
    answers: list[Found] = [*boards, *lists]
    if answer := _standing(answers, whole, len(part) if is_marked else 0, puzzle):
        return answer
    if len(answers) == len(boards) == 1 and not re.search(r"(?<!`)\b[A-Za-z][a-z]{2}", part):
        return boards[0]  # an empty board, and nothing else
    if boards and not any(map(_bulbs_of, boards)):
        raise UnreadableError("The text has the puzzle, but no bulbs.")
    size = f"{puzzle.rows}x{puzzle.columns}"
    raise UnreadableError(f"The text does not end in a {size} board or a list of bulbs.")


def _standing(answers: list[Found], text: str, marked: int, puzzle: Puzzle) -> Found | None:
    """The last whole answer, if nothing casts doubt on it. The text is marked up to `marked`."""
    last: Found | None = None
    named: Bulbs = frozenset()  # the bulbs of the last answer, and those named since
    doubt, since, start, end = "", "", 0, 0  # `since` is what was said after it, up to `start`
    for answer in sorted(answers, key=lambda one: one.start):
        lead = _lead(text[max(end, answer.start - _LEAD) : answer.start])
        is_aside, is_announced = wording.is_aside(lead), wording.announces_answer(lead)
        before = text[start : answer.start].replace(lead if is_aside else "", "")
        since, doubt = since + before, _WITHDRAWN if wording.withdraws(before) else doubt
        start, end, bulbs = answer.start, answer.end, _bulbs_of(answer)
        after = text[end : end + _LEAD] if isinstance(answer, Listed) else ""
        tail = re.split(r"[.!?\n]", after)[0]
        if not bulbs or is_aside or wording.rejects(lead):
            start = end + len(tail if is_aside else "")
            continue
        if isinstance(answer, Listed):
            are_bulbs = is_announced or wording.leads_to_bulbs(lead)
            if not (are_bulbs and _is_whole(answer, lead, after, named, doubt == _WITHDRAWN)):
                runs_on = isinstance(last, Listed) and not re.search(r"[.\n]", since[:_LEAD])
                is_remark = not (are_bulbs or runs_on) and wording.is_remark(f"{lead}({tail}")
                if not is_remark and any(puzzle.is_open(*cell) for cell in bulbs - named):
                    doubt, named = doubt or _IN_PARTS, named | bulbs if are_bulbs else named
                continue
        if marked and start > marked and not last and doubt != _WITHDRAWN:
            break  # what is marked as the answer is none
        replaces = doubt == _WITHDRAWN or (not marked and (is_announced or bulbs >= named))
        is_stage = bulbs < named and 4 * len(bulbs) < 3 * len(named) and not is_announced
        if (
            last
            and bulbs != _bulbs_of(last)
            and (is_stage or wording.is_rival(lead) or not replaces)
        ):
            doubt = _RIVALS
        elif doubt != _RIVALS or is_announced:
            last, named, doubt, since, start = answer, bulbs, "", "", end
    if last and (doubt or not wording.upholds(since + text[start:])):
        raise UnreadableError(doubt or _WITHDRAWN)
    return last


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


def _marked_part(text: str) -> tuple[str, str, bool]:
    """What the last tags, box or heading mark as the answer, what follows, and whether any do."""
    parts = [(0, len(text))]
    tags = [*_TAG.finditer(text)]
    for tag, after in zip(tags, [*tags[1:], None], strict=False):
        end = after.start() if after else len(text)
        is_whole = bool(after and after[1])
        if not tag[1] and (is_whole or not after) and text[tag.end() : end].strip(" .\n"):
            parts.append((tag.end(), end))
    if (box := text.rfind("\\boxed{")) >= 0:
        start = box + len("\\boxed{")
        parts.append((start, _closing_brace(text, start)))
    for heading in [*_HEADING.finditer(text)][-1:]:
        start, end = max(parts)
        if not re.search(r"\babove\b", text[heading.end() : heading.end() + 40]):
            parts.append((heading.end(), end if start <= heading.start() < end else len(text)))
    start, end = max(parts)
    if re.search(r"(?:\}|</\w+>)\W*or\b.{0,30}$", text[max(0, start - _LEAD) : start]):
        raise UnreadableError(_RIVALS)
    return text[start:end], text[end:], start > 0


def _closing_brace(text: str, start: int) -> int:
    depth = 1
    for brace in re.compile("[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)


def _lead(text: str) -> str:
    """The sentence that a text ends in, unless it is closed and does not point ahead."""
    text = re.sub(r"(?i)```\w*|\brow \d+:", "", text)
    sentences = re.split(r"(?<=[a-z)][.!?])\s|\n", text)
    lead = next((each for each in reversed(sentences) if re.search(r"[A-Za-z]{2}", each)), "")
    is_closed = re.search(r"[a-z)][.!?] *\n(?:[\W\d]|[A-Z]\d)*$", text)
    return "" if is_closed and not re.search(r"(?i)\b(?:following|below|here is)\b", lead) else lead


def _bulbs_of(answer: Found) -> Bulbs:
    """Its bulbs, with any sign that is not known: such a board is no copy of the puzzle."""
    if isinstance(answer, Listed):
        return frozenset(answer.cells)
    rows = enumerate(answer.rows)
    return frozenset(
        (r, c) for r, row in rows for c, sign in enumerate(row) if sign not in ".#01234"
    )


def _is_whole(answer: Listed, lead: str, after: str, named: Bulbs, is_retry: bool) -> bool:
    """Whether a list of bulbs is given as all of them, after those that were named before."""
    bulbs = _bulbs_of(answer)
    ends_sentence = re.match(r"[^\w\n]*(?:[.\n]|\Z|\w+[- ](?:index|based))", after)
    is_long = 4 * len(bulbs) > 3 * len(named) and (len(bulbs) > 1 or not lead)
    if answer.is_unclear or wording.amends(lead):
        return False
    if wording.announces_answer(lead):
        return bool(ends_sentence) or is_long
    keeps_all = bulbs >= named if named else not wording.goes_on(lead)
    starts_anew = is_retry and (bulbs & named or ":" in lead) and not wording.goes_on(lead)
    return bool(
        is_long and (keeps_all or starts_anew) and (ends_sentence or (lead and len(bulbs) > 2))
    )
