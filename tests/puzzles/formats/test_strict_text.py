"""Text under `lamplighter 1` has one grammar, and nothing in it is guessed."""

import pytest

from tests.support.texts import read_all, read_one, refusal

HEADER = "lamplighter 1\n"
AKAGRAM = {
    "title": "Dusk",
    "grid": ["..#", ".1."],
    "row_totals": [None, 12],
    "column_totals": [1, None, 0],
    "marks": ["*x#", ".1."],
}
TEXT = f"{HEADER}title: Dusk\n    1 ? 0\n ?  * x #\n12  . 1 .\n"


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\n\n"),
        TEXT.replace("\n", "  \n    "),
        TEXT.replace("\n", "\n// a remark\n"),
        TEXT.replace("\n", "\n# a remark\n"),
        "> " + TEXT.replace("\n", "\n> "),
        TEXT.replace("  ", "\t").replace("?", "-"),
        TEXT.replace("* x #", "●×■").replace("12", "12.0"),
        f"{HEADER}*X#\n.1.\n\nrow totals: ? 12.0\ncolumn totals: 1 ? 0\ntitle: Dusk",
        f"{HEADER}title: Dusk\nsymbols: bulb=L\nrow totals: ? 12\ncolumn totals: 1 ? 0\nLx#\n.1.",
        f"Dear Ann,\n\n```\n{TEXT}```\nHave fun\n",
        f"{TEXT}Good luck!\n\n--\nBen",
    ],
)
def test_what_the_grammar_allows(text):
    assert read_all(text) == [AKAGRAM]


def test_totals_under_a_grid_stay_with_it_when_files_are_joined():
    first, second = f"{HEADER}id: p\n. . .\nrow totals: 2\n", f"{HEADER}id: q\n. 1 .\n"
    expected = [{"id": "p", "grid": ["..."], "row_totals": [2]}, {"id": "q", "grid": [".1."]}]
    assert read_all(first + second) == expected


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (4, 4), (8, 4), (3, 9), (10, 5), (6, 1)])
def test_a_blank_line_among_rows_is_refused_whatever_the_shape(rows, columns):
    row = " ".join("." * columns) + "\n"
    for above in range(1, rows):
        text = HEADER + row * above + "\n" + row * (rows - above)
        assert f"line {above + 2}: a blank line parts these rows" in refusal(text)


def test_a_grid_with_no_header_of_its_own_is_refused_with_the_puzzle_above():
    assert 'put "lamplighter 1" above the second' in refusal(f"{TEXT}\ntitle: Next\n-x-\n1--")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "line 1: there is no grid"),
        ("- x\n1 -", "line 2: '-' in column 1 is not a cell"),
        (".,#\n1,.", "line 2: ',' in column 2 is not a cell"),
        ("My puzzle\n. #", "line 2: 'My puzzle' is no row, label or list of totals"),
        (". .\n. # .\n. .", "line 3: this row has 3 cells"),
        (". . .\n. # .\n. q .", "line 4: 'q' in column 2"),
        (". . .\nsmudged\n. . .", "line 3: 'smudged' is no row"),
        (". .\nrow totals: 1 1\n. .", "line 3: 'row totals: 1 1' stands among the rows"),
        (". .\n. .\nrow ttals: 1 1", "line 4: 'row ttals: 1 1' is no row"),
        (". .\n. .\nregoins:\nA A\nB B", "line 4: 'regoins:' is no row"),
        (". . .\n. . .\nA A B\nB B B", "line 4: 'A A B' is no row"),
        (". .\n. .\nregions:\nA A", "line 4: the regions have 1 rows"),
        ("1  . .\n1  . .", "line 2: give one total above each column"),
        ("   1 1\n1  . .\n.  . .\nrow totals: 1 1", "both beside the grid and"),
        (". " * 257, "256x256"),
    ],
)
def test_what_it_refuses(body, cause):
    error, record = read_all(f"{HEADER}{body}\n{TEXT}")
    assert (cause in error, record) == (True, AKAGRAM), error


@pytest.mark.parametrize("header", ["lamplghter 1", "lamplighter", "lamp", "#lamplighter 1"])
def test_text_under_a_damaged_header_is_refused(header):
    assert "in.txt, line " in refusal(f"{TEXT}{header}\nx . . .\n. 1 . .")


def test_the_name_of_the_program_may_be_a_title():
    assert read_one("Lamplighter\n..#\n1..") == {"grid": ["..#", "1.."]}
