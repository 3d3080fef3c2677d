"""What the English round a board or a list of places says about it.

No list of words is complete, so words that are not known make an answer unreadable.
"""

import re

_FAULT = (
    r"(?:mistak|error|wrong|incorrect|invalid|illegal|reject|almost|partial|fail|violat|break"
    r"|broke|conflict|clash|contradict|impossible|unsolvable|unlit|missing"
    r"|too (?:many|few)|(?:is|remains|still) dark)"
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
_HARMLESS = re.compile(  # a sentence without words, a heading, or one about numbers or the rules
    rf"(?i)^(?!.*[^\W\d]{{2}})|^#|^\W*\w+\W*:\W*$|^\*\*[\w ]+\W+$(?<=\*)|<\W?\w+>|{_DENIED}"
    r"|(?<![.*#\d])\d|[=✓✔✅]|\b(?:all|each|every|exactly|no (?:two|bulb|light|lamp)|yes|done"
    r"|solved|solution|answer|bulbs\W*$|valid|correct|complete|works|satisf|unique|check|verif"
    r"|puzzle|wall|clue|lit\b|illumin|where|denote|mark|repres|rule|constraint|number|coordinate"
    r"|column\)|good\W*$|enjoy|that's it)"
)
_RESERVATION = re.compile(  # a denial that is not one of the rules, an exception or a direction
    r"(?i)n[o'\u2019]t\b(?! (?:\w+ )?(?:see|shin|light|illumin|touch|shar|adjacent|conflict))"
    r"|\b(?:but|however|apart|minus|another (?:bulb|l)|one (?:step|cell|square))"
)
_COURTESY = re.compile(r"(?i)(?:let me know|feel free|hope th|would you like|sorry for)[\w' ]*")
_mends = re.compile(r"(?i)correct(?:ed|ion)|the (?:correct|right)|should|fix|revis|instead").search

announces_answer = re.compile(r"(?i)(?:answer|solution)(?:.* is)?\W*$").search
_names_bulbs = re.compile(
    r"(?i)answer|solution|bulb|lights|lamp|lantern|plac|coordinates|positions|row \| col|^$"
).search
goes_on = re.compile(r"(?i)\b(?:remaining|rest|other|also|then|next|finally|so far)\b").search
is_remark = re.compile(
    r"(?i)wall|clue|dark|empty|cross|check|verif|adjacent|neighbo|n[o']t\b|illumin|cover|shine"
    r"|\b(?:lit|has|if|suppose|could|candidates?|sees?|column \d)\b|lights (?:$|up|the|row|col|\()"
).search
is_aside = re.compile(
    r"(?i)for (?:comparison|reference)|example(?!.*\bvalid)|would (?:be (?:wrong|inc)|fail|not)"
    rf"|(?:earlier|previously),? I (?:had|tried)|tempting|alternative\b.*(?:\bnot\b|n't|{_FAULT})"
    r"|(?:earlier|previous|first|failed|wrong) (?:attempt|try|guess)(?: was| had been)?[\W\d]*$"
).search
is_rival = re.compile(
    r"(?i)^\W*or\b|alternativ|option|possibility|candidate|(?:other|second) (?:\w+ )?solution"
).search


def leads_to_bulbs(lead: str) -> bool:
    return bool(_names_bulbs(lead)) and not is_remark(lead.rpartition(", ")[2])


def withdraws(text: str) -> bool:
    """Whether these words take back or alter what stands before them."""
    return bool(any(_REJECTION.findall(text)) or _REGRET.search(text) or amends(text))


def upholds(text: str) -> bool:
    """Whether these words leave the answer before them standing. One unknown sentence may not."""
    text = _COURTESY.sub("", text)
    are_known = all(map(_HARMLESS.search, re.split(r"(?<=[\w)][.!?]) |\n", text)))
    return are_known and not withdraws(text) and not _RESERVATION.search(text)


def rejects(lead: str) -> bool:
    """Whether the words that lead to an answer may be calling it wrong."""
    return any(_REJECTION.findall(lead)) and not _mends(lead)
