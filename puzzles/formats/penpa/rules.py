"""The rules in words: those that we write into a link, and what a link's words tell us."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import NamedTuple

from lamplighter.puzzles.formats.penpa import markup

TAG = "akari"


class Rule(Enum):
    """Links that people keep are read by these sentences, so a new wording is a new member."""

    LIGHT = (
        "Place bulbs in open cells so that every open cell is lit. A bulb lights its row and "
        "column as far as a black wall, and no bulb may light another."
    )
    WALLS = "A number on a wall counts the bulbs that share a side with it."
    TOTALS = "A number outside the board counts the bulbs in that whole row or column, past walls."
    ONE_EACH = "Each outlined region holds exactly one bulb. Its border does not stop light."
    COUNTED = (
        "A small number counts the bulbs in its outlined region, and a region without one may "
        "hold any number. Borders do not stop light."
    )
    PIECES = "Pieces with the same letter are one region."
    NO_REGION = "White cells are in no region, and may hold bulbs."


class Statement(NamedTuple):
    """What the rules of a link say."""

    rules: set[Rule]
    labels: dict[str, str]
    other_rules: str
    """In words, whatever in the rules or the title may stand for a rule that we lack."""


_RULE_OF = {rule.value: rule for rule in Rule}
_LABEL_OF = {"Difficulty": "difficulty", "Source": "source", "ID": "id"}
_NAME = r"(?:akari|light[ -]?up|bijutsukan|美術館)"
_ALIAS = rf"{_NAME}(?: ?[(/] ?{_NAME}\)?)?"
_PLAIN = r"(?:standard|normal|classic|regular|usual)"
_STANDARD_RULES = rf"(?:{_PLAIN} )?{_ALIAS}(?: rules(?: apply)?)?[.!]?"
# A variant is named by a word beside the genre's, as in "Liar Akari". These words name none.
_HARMLESS = (
    rf"{_NAME}|akagram|{_PLAIN}|easy|medium|hard|expert|daily|weekly|\w+day|my|an?|the|first|another"
    r"|small|big|large|giant|mini|puzzle|example|no|x|(?:for|by)\b.*"
)
_PLAIN_TITLE = rf"(?i)[\d\W_]*+(?:(?:{_HARMLESS})(?![^\W\d])[\d\W_]*+)++"
_LONGEST_QUOTE = 120


def in_words(rules: Iterable[Rule], labels: Mapping[str, str]) -> str:
    """Lines of HTML. The labels for which Penpa+ has no field follow the rules."""
    lines = [rule.value for rule in rules]
    lines += (f"{name}: {labels[key]}" for name, key in _LABEL_OF.items() if key in labels)
    return "\n".join(map(markup.escape, lines))


def understand(text: str, title: str) -> Statement:
    """Only whole lines are known, as one more word can make another puzzle."""
    rules, labels, unread = set(), {}, []
    is_ours = Rule.LIGHT.value in text
    for line in map(markup.unescape, re.split(r"\n|<br\s?/?>", text)):
        name, colon, label = line.partition(": ")
        if line.strip() in _RULE_OF:
            rules.add(_RULE_OF[line.strip()])
        elif re.fullmatch(_STANDARD_RULES, line.strip(), re.IGNORECASE):
            rules.add(Rule.LIGHT)
        elif colon and name in _LABEL_OF and Rule.LIGHT in rules:
            labels[_LABEL_OF[name]] = label
        elif line.strip():
            unread.append(line.strip())
    other_rules = f"its rules say {_quoted(' '.join(unread))}" if unread else ""
    if is_ours or not re.search(rf"(?i){_NAME}|akagram", title):
        return Statement(rules, labels, other_rules)
    if not re.fullmatch(_PLAIN_TITLE, title):
        return Statement(rules, labels, other_rules or f"its title is {_quoted(title)}")
    rules |= {Rule.LIGHT, Rule.TOTALS} if "akagram" in title.lower() else {Rule.LIGHT}
    return Statement(rules, labels, other_rules)


def _quoted(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}...")
