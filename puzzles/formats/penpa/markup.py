"""Titles and rules, which Penpa+ keeps between commas and shows as HTML."""

import html
import re
import sys

_SIGNS = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "="}
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_MARKUP = re.compile(
    r"(?P<line_break><br\s?/?>)|(?P<tag></?[a-z][^<>]*>)|&#(?P<code>[0-9]{1,7});|&#?\w{1,32};",
    re.IGNORECASE,
)


def escape(text: str) -> str:
    """HTML on one line that shows just this text, whatever Penpa+ replaces in it."""
    shown = "".join(
        _NAMED.get(sign, sign) if sign.isprintable() else f"&#{ord(sign)};" for sign in text
    )
    return re.sub("%(?=2[C-F])", "&#37;", shown)


def unescape(markup: str) -> str:
    """The text that some HTML shows."""
    return _MARKUP.sub(_shown, markup)


def _shown(found: re.Match[str]) -> str:
    if found["line_break"] or found["tag"]:
        return "\n" if found["line_break"] else ""
    if found["code"] and int(found["code"]) <= sys.maxunicode:
        return chr(int(found["code"]))  # html.unescape would drop control characters
    return html.unescape(found[0])


def to_label_field(text: str) -> str:
    return escape(text).replace(",", "%2C")


def from_label_field(field: str, prefix: str) -> str:
    return unescape(field.replace("%2C", ",").removeprefix(prefix))


def to_rules_field(markup: str) -> str:
    for code, sign in _SIGNS.items():
        markup = markup.replace(sign, code)
    return markup


def from_rules_field(field: str) -> str:
    for code, sign in _SIGNS.items():
        field = field.replace(code, sign)
    return field
