"""Wrapping, shrinking and cutting text, in a font whose characters are all one size wide."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lamplighter.frontends.scene.text_fitting import fit_ending, fit_text


def fitted(text, width, most_lines):
    return fit_text(text, width, most_lines, lambda size, line: size * len(line))


def test_text_is_wrapped_then_shrunk_then_cut():
    room = {2: 2, 1: 2}
    assert fitted("one two six", 14, room) == (2, ["one two", "six"], True)
    assert fitted("one two six", 7, room) == (1, ["one two", "six"], True)
    assert fitted("one two six", 3, room) == (1, ["one", "tw…"], False)


def test_a_word_too_long_for_any_line_starts_a_line():
    assert fitted("a bcdefgh", 5, {1: 9}).lines == ["a", "bcdef", "gh"]


def test_japanese_breaks_anywhere_but_before_a_full_stop():
    assert fitted("a 美術館。です", 5, {1: 9}).lines == ["a 美術", "館。です"]


@pytest.mark.parametrize(("line", "ending"), [("", ""), ("abc", "abc"), ("abcdef", "cdef")])
def test_a_line_being_typed_keeps_its_end(line, ending):
    assert fit_ending(line, 4, len) == ending


@given(st.text("ab 語。"), st.integers(1, 9))
def test_wrapping_keeps_every_character_within_the_width(text, width):
    text = " ".join(text.split())
    lines = fitted(text, width, {1: len(text) + 1}).lines
    assert max(map(len, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
