"""What the English round a board or a list of places says about it."""

import re

_FAULT = (
    r"(?:mistak|error|wrong|incorrect|invalid|illegal|flaw|fail|violat|break|broke|conflict|clash"
    r"|contradict|impossible|unsolvable|unlit|missing|too (?:many|few)|(?:is|remains|still) dark)"
)
_DENIED = rf"(?:\b(?:no|not|never|without|nothing|none)|n't)(?: (?!th[ia]|it\b)\w+){{0,4}} {_FAULT}"
_REJECTION = re.compile(
    rf"(?i){_DENIED}|(\b{_FAULT}(?!\w*\W{{1,4}}(?:none|0)\b)|\bno (?:valid )?solution|[✗❌] *$"
    r"|n[o'\u2019]t (?:\w+ ){0,2}(?:work|right|correct|valid|answer|sol[uv]|satisf|lit\b|it\b))"
)
_REGRET = re.compile(
    r"(?i)\b(?:oops|sorry|wait\b(?!.{0,20}(?:check|verif))|actually|hmm|hold on|no[,.!]|nope"
    r"|second thought|correct(?:ed|ion)|fix|edit|revis|reconsider|redo|again[.:]|scra(?:tch|p)"
    r"|ignore|disregard|forget|retract|withdraw|take \w+ back|never mind|give up|typo|meant"
    r"|(?:the|my) (?:first|former|earlier|previous) (?:one|grid|board|answer)"
    r"|should (?:read|go|be(?! (?:correct|right|valid|lit|the|it)\b)))"
)
amends = re.compile(
    r"(?i)\b(?:add(?!s? up|s\b)|(?:re)?mov(?:e|ing) (?!is|was)|delet|drop|swap|replac|shift|chang"
    r"|forgot|missed|instead of|except|also (?:need|p)|(?:more|extra) (?:bulb|la|li))"
).search
_mends = re.compile(r"(?i)correct(?:ed|ion)|the (?:correct|right)|should|fix|revis|instead").search

announces_answer = re.compile(r"(?i)(?:answer|solution)(?:.* is)?\W*$").search
speaks_of_bulbs = re.compile(
    r"(?i)answer|solution|bulb|lights(?! \W*$)|lamp|lantern|plac|coordinates|positions"
    r"|row \| col|^$"
).search
goes_on = re.compile(r"(?i)\b(?:remaining|rest|other|also|then|next|finally|so far)\b").search
is_remark = re.compile(
    r"(?i)wall|clue|dark|empty|cross|check|verif|adjacent|neighbo|n[o']t\b|illumin|cover|shine"
    r"|\b(?:lit|has|if|suppose|sees?|column \d)\b|(?:\W |^ ?|it |which )lights (?!at|go|are)"
).search
is_aside = re.compile(
    r"(?i)for (?:comparison|reference)|example(?!.*\bvalid)|"
    r"would (?:be (?:wrong|incorrect)|fail|not)"
    rf"|(?:earlier|previously),? I (?:had|tried)|tempting|alternative\b.*(?:\bnot\b|n't|{_FAULT})"
    r"|(?:earlier|previous|first|failed|wrong) (?:attempt|try|guess)(?: was| had been)?[\W\d]*$"
).search
is_rival = re.compile(
    r"(?i)^\W*or\b|alternativ|option|possibility|candidate|(?:other|second) (?:\w+ )?solution"
).search


def withdraws(text: str) -> bool:
    """Whether these words take back or alter what stands before them."""
    return bool(any(_REJECTION.findall(text)) or _REGRET.search(text) or amends(text))


def rejects(lead: str) -> bool:
    """Whether the words that lead to an answer may be calling it wrong."""
    return any(_REJECTION.findall(lead)) and not _mends(lead)
