"""Grids as people type them: read rightly, or refused, but never read as another puzzle."""

import random
import re

import pytest

from lamplighter.engine.generation.generating import generate
from lamplighter.puzzles.notation import check_symbols
from tests.support.boards import WORKED_EXAMPLE
from tests.support.texts import load_one, read_all, read_one, refusal

ROWS = ["..#...", ".1...2", "......", "#..0..", "....#.", ".3...."]
BOARD = {"grid": ROWS}
TOP = [str(total) for total in WORKED_EXAMPLE["column_totals"]]
BODY = [
    [str(t), *row]
    for t, row in zip(WORKED_EXAMPLE["row_totals"], WORKED_EXAMPLE["grid"], strict=True)
]


def typed(rows=ROWS, separator="", left="", right=""):
    return "".join(f"{left}{separator.join(row)}{right}\n" for row in rows)


def markdown(heading, body, rule="---"):
    return typed([heading, [rule] * len(heading), *body], " | ", "| ", " |")


GRID = typed()
AKAGRAM = f"     {' '.join(TOP)}\n" + "".join(f"  {t}  {' '.join(row)}\n" for t, *row in BODY)


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize(
    "above",
    [
        *("Puzzle 1", "Puzzle 1: easy", "#1", "# 1", "1.", "Q1", "No. 5", "12", "[Easy]", "パズル"),
        *("6x6", "6 x 6", "6 6", "6,6", "6", "6\n6", "# 6x6", "Size: 6x6", "rows: 6\ncols: 6"),
        *("2024-01-05", "Akari, 6x6, easy", "--- Puzzle 1 ---", "Akari\n------", "======", "```"),
        *("# . is open, # is a wall", "// ..#...", "#########\n# Akari\n#########", "Problem"),
        *("https://example.org/a/b", "My puzzle,,,,,\n,,,,,", "Row 1 is hard: 2 bulbs", "sep=,"),
    ],
)
def test_what_stands_above_a_grid_changes_nothing(above, separator):
    assert read_all(f"{above}\n{typed(separator=separator)}") == [BOARD]


@pytest.mark.parametrize(
    "text",
    [
        *(typed(separator=separator) for separator in ("  ", ", ", ";", "\t", "|", "\xa0")),
        *(GRID.replace("#", wall) for wall in "xXBb5■"),
        *(GRID.replace(".", cell) for cell in "-_·□"),
        GRID.replace(".", "-").replace("#", "x").replace("\n", "\n\n"),
        GRID.replace(".", "W").replace("#", "B"),
        GRID.replace("...", "…"),
        GRID.replace("\n", "  \r\n"),
        GRID + "Good luck!\n\n---\n",
        GRID + "\x1a",
        typed(ROWS[:1]) + "\n" + typed(ROWS[1:]),
        typed(ROWS[:2]) + "# the hard part\n" + typed(ROWS[2:]),
        typed(separator=" ").replace(".", "-1").replace("#", "-2"),
        typed(separator=" ").replace(".", "W").replace("#", "B").replace("3", "B3"),
        typed(separator=",").replace(".", ""),
        typed(separator=",").replace(".", "").replace("1", "1.0"),
        typed(separator="\t").replace(".", ""),
        typed(separator=",", left=",", right=",,") + ",,,,,,,,\n",
        "6,6,,,,\n" + typed(separator=","),
        typed(separator='","', left='"', right='"'),
        typed(left="|", right="|").replace(".", "-"),
        typed(left="\t", right="\t"),
        typed(separator=" ", left="> "),
        typed(left="│ ", right=" │"),
        typed(left="[ ", right=" ]"),
        "".join(f"{cell:>4}" if cell != "\n" else cell for cell in GRID)
        .replace(" .", "-1")
        .replace("#", "5"),
        GRID + "\n| a | b | c | d | e |\n|--|--|--|--|--|\n",
        "# Akari\n# =====\n" + GRID,
        "+------+\n" + typed(left="|", right="|") + "+------+\n",
        "┌──────┐\n" + typed(left="│", right="│") + "└──────┘\n",
        "grid = [\n" + typed(separator="', '", left="    ['", right="'],") + "]\n",
        typed(["ABCDEF", *ROWS], ","),
        typed(["012345", *ROWS], ","),
        markdown(ROWS[0], ROWS[1:], ":-:"),
        markdown(" " * 6, ROWS),
        markdown(" " * 6, ROWS).replace(".", " "),
        typed([" ABCDEF", *(f"{number}{row}" for number, row in enumerate(ROWS, 1))], " "),
        typed([["", *"012345"], *(f"{number}{row}" for number, row in enumerate(ROWS))], ","),
    ],
)
def test_ways_to_type_a_grid(text):
    assert read_all(text) == [BOARD]


@pytest.mark.parametrize(
    "text",
    [
        AKAGRAM,
        f"Akagram\n6 6\n{AKAGRAM}",
        f"Totals{AKAGRAM}",
        f"\\{AKAGRAM}",
        AKAGRAM.replace("#", "X"),
        AKAGRAM.replace("\n", "\n\n"),
        AKAGRAM.replace("\n", "\n\n", 1),
        *(typed([TOP, *BODY], separator) for separator in ("", " ", ",")),
        *(typed([[corner, *TOP], *BODY], ",") for corner in ("", "Row totals", "Rows:", '"a, b"')),
        typed([["", *TOP], *BODY], "\t").replace(".", ""),
        *(
            markdown([corner, *TOP], BODY)
            for corner in ("", "#", "Σ", "r\\c", "Akagram 6×6, no. 1")
        ),
        markdown(["Rows ↓", *TOP], BODY, "-").replace(".", "·").replace("#", "■"),
        markdown([f"**{total}**" for total in ("Totals", *TOP)], BODY),
        f"  | {' '.join(TOP)}\n-----------\n" + "".join(f"{t} | {' '.join(r)}\n" for t, *r in BODY),
        AKAGRAM.replace(".", "-").replace("\n", "\n----------------\n", 1),
        typed([*([*row, total] for total, *row in BODY), TOP], " "),
        f"Columns: {' '.join(TOP)}\nrow totals: 1, 1, 0, 2, 1, 1\n{typed(WORKED_EXAMPLE['grid'])}",
    ],
)
def test_ways_to_type_totals(text):
    assert read_all(text) == [WORKED_EXAMPLE]


@pytest.mark.parametrize(
    "text",
    [
        "   1 ? 0\n?  * x #\n12 . 1 .",
        "1 - 0\n- * X #\n12 . 1 .",
        "| Totals | 1 |  | 0 |\n|--|--|--|--|\n|  | ● | × | ■ |\n| 12 | · | 1 | · |",
    ],
)
def test_marks_and_hidden_totals(text):
    assert read_one(text) == {
        "grid": ["..#", ".1."],
        "row_totals": [None, 12],
        "column_totals": [1, None, 0],
        "marks": ["*x#", ".1."],
    }


@pytest.mark.parametrize(
    "text",
    [
        "title: Yard\n..#\n...\nregions:\nAB#\nABC\nregion totals: B=? C=0",
        "TITLE: Yard\n\n. . #\n\n. . .\n\nRegions:\n\na b #\n\na b c\n\nRegion totals: b = ?, c=0",
        "title: Yard\n..#\n...\nregions:\n0 1 -\n0 1 2\nregion totals: 1=? 2=0",
        "title: Yard\nregions:\nA B #\nA B C\nregion totals: B=?\nregion totals: C=0",
    ],
)
def test_ways_to_type_regions(text):
    expected = {
        "title": "Yard",
        "grid": ["..#", "..."],
        "regions": [[0, 1, None], [0, 1, 2]],
        "region_totals": [1, None, 0],
    }
    assert read_all(f"{text}\n\n{text}") == [expected] * 2


@pytest.mark.parametrize("gap", ["\n", "---\n", "Puzzle 2\n", "# next\n", "6 6\n", ",,,,,\n"])
def test_several_grids_in_a_file(gap):
    assert read_all(gap.join([typed(separator=",")] * 3)) == [BOARD] * 3


@pytest.mark.parametrize("title", ["#{}", "{}.", "Q{}"])
def test_each_grid_may_have_a_title_without_words(title):
    assert read_all("\n".join(f"{title.format(n)}\n{GRID}" for n in (1, 2, 3))) == [BOARD] * 3


@pytest.mark.parametrize("below", ["author: Al", "row totals: 1 1 1 1 1 2"])
def test_a_rule_under_a_label_is_no_puzzle(below):
    (found,) = read_all(f"{GRID}{below}\n---\n")
    assert found["grid"] == ROWS


@pytest.mark.parametrize("rule", ["-", ":-:"])
def test_a_first_row_of_dashes_is_not_taken_for_the_rule_of_its_table(rule):
    rows = ["----", "-1--", "--#-", "----"]
    assert read_one(markdown(" " * 4, rows, rule))["grid"] == ["....", ".1..", "..#.", "...."]


def test_a_row_of_dashes_keeps_its_grid_across_a_comment():
    assert read_one("----\n# the hard part\n-1--\n--x-\n----")["grid"][:2] == ["....", ".1.."]


@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize(
    "following", ["https://puzz.link/p?akari/2/1/g1", "lamplighter 1\n. 1", '{"grid": [".1"]}']
)
def test_a_last_row_that_runs_on_into_the_next_file_is_an_error(following, separator):
    error, *_ = read_all(typed(separator=separator).strip() + following)
    assert error.startswith("in.txt, line 6: this row has")


def test_labels_go_with_the_grid_they_touch():
    found = read_all("title: A\n..\n.#\nauthor: B\n\ntitle: C\n\nrows: 1 1\n..\n#.\ntitle: D\n.1.")
    assert found == [
        {"title": "A", "author": "B", "grid": ["..", ".#"]},
        {"title": "C", "grid": ["..", "#."], "row_totals": [1, 1]},
        {"title": "D", "grid": [".1."]},
    ]


@pytest.mark.parametrize("title", ["title: B", "id: B", "Puzzle B", "// B", "", "6x6"])
def test_totals_under_a_grid_stay_with_it(title):
    first, second = read_all(f"{GRID}row totals: 1 1 1 1 1 2\n{title}\n{GRID}")
    assert first == BOARD | {"row_totals": [1, 1, 1, 1, 1, 2]}
    assert second.keys() <= {"grid", "id", "title"}


def test_totals_that_touch_two_grids_go_as_those_before_them_or_are_refused():
    totals = "row totals: 1 1 1 1 1 2\n"
    assert read_all((totals + GRID) * 2) == [BOARD | {"row_totals": [1, 1, 1, 1, 1, 2]}] * 2
    for found in read_all(GRID + totals + GRID):
        assert "line 7: these totals may be for the grid above or below" in found


@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize("comment", ["# ", "#   "])
def test_a_solution_in_comments_is_no_puzzle(comment, separator):
    solution = typed(separator=separator, left=comment).replace(".", "b", 3)
    assert read_all(f"{typed(separator=separator)}# The answer\n{solution}") == [BOARD]


@pytest.mark.parametrize(
    "text",
    [
        "Some notes.\n\n--\nA name",
        "He waited\n...\nand left.",
        "He waited\n...\n...\nand left.",
        "He waited\n\n...\n\n...\n\nand left.",
        "Things to do\n1.\n2.\n3.\n",
        "Hello\n-\n",
        "Release\n1.0\n",
    ],
)
def test_prose_is_no_puzzle(text):
    assert "there is no puzzle here" in refusal(text)
    assert read_all(f"{text}\n\nThe puzzle:\n{GRID}\nAnd now\n{text}") == [BOARD]


@pytest.mark.parametrize(
    ("text", "seen", "named"),
    [
        (GRID.replace(".", "o").replace("#", "-"), "'o' (29), '-' (3)", "open=o wall=-"),
        (
            f"6 6\n{GRID}".replace(".", "b").replace("#", "w"),
            "'b' (29), 'w' (3)",
            "open=b wall=w",
        ),
        (GRID.replace(".", "-").replace("#", "a"), "'-' (29), 'a' (3)", "open=- wall=a"),
    ],
)
def test_private_symbols_are_listed_and_no_reading_is_recommended(text, seen, named):
    message = refusal(text)
    assert seen in message
    assert "--symbols" in message
    assert not any(f"{meaning}=" in message for meaning in ("open", "wall"))
    assert read_all(text, symbols=named) == [BOARD]


def test_b_is_no_wall_where_it_solves_the_puzzle_as_bulbs():
    text = "b2b_\n___b\n_b__"
    assert 'if b is a wall, use --symbols "wall=b"; if b is a bulb, use' in refusal(text)
    assert read_one(text, symbols="bulb=b")["marks"] == ["*2*.", "...*", ".*.."]


@pytest.mark.parametrize("separator", ",;\t")
def test_empty_rows_of_a_table_are_rows_wherever_they_stand(separator):
    rows = ["....", ".#..", "....", "..1."]
    for grid in (rows, rows[::-1]):
        assert read_all(typed(grid, separator).replace(".", "")) == [{"grid": grid}]


def test_a_table_with_few_totals_shown():
    text = markdown(["Totals", "", "1"], [["", "·", "■"], ["1", "·", "·"]])
    assert read_one(text) == {
        "grid": [".#", ".."],
        "row_totals": [None, 1],
        "column_totals": [None, 1],
    }


def test_a_bad_grid_costs_only_itself():
    first, bad, last = read_all(f"{GRID}\n{GRID.replace('0', 'q')}\n{GRID}")
    assert (first, last) == (BOARD, BOARD)
    assert bad.startswith("in.txt, line 11: 'q' in column 4")


@pytest.mark.parametrize(
    ("text", "named", "marks"),
    [
        ("..*\n1..", "wall=*", ["..#", "1.."]),
        ("..*\n1..", "*=bulb", ["..*", "1.."]),
        ("x.*\n1..", "cross=x bulb=*", ["x.*", "1.."]),
        ("x.*\n1..", "wall=X", ["#.*", "1.."]),
        ("X.#\n1..", "wall=X", ["#.#", "1.."]),
        ("# + -\n1 . .", "wall=- open=. bulb=# cross=+", ["*x#", "1.."]),
        ("0 0 6\n5 0 1", "open=0, wall=6, 0=5", ["..#", "0.1"]),
        ("1L**\n.*.S", "open=.,* bulb=L wall=S", ["1*..", "...#"]),
        ("on on off\n1 on on", "open=on wall=off", ["..#", "1.."]),
        (".,,#\n1,.,.", "open=blank,.", ["..#", "1.."]),
    ],
)
def test_the_symbols_may_be_named(text, named, marks):
    assert load_one(text, symbols=check_symbols(named)).marks == marks
    assert load_one(f"symbols: {named}\n{text}").marks == marks


def test_naming_only_the_marks_leaves_the_rest_to_be_found():
    assert load_one("x.*\n1..", symbols="cross=x").marks == ["x.*", "1.."]


@pytest.mark.parametrize("text", ["wall", "door=D", "open="])
def test_symbols_must_be_well_formed(text):
    with pytest.raises(ValueError, match="open=E wall=B"):
        check_symbols(text)


@pytest.mark.parametrize(
    ("text", "option", "expected"),
    [
        ("2 0 1\n. . .\n. # .", "grid", [{"grid": ["201", "...", ".#."]}]),
        ("2 . .\n0 . .\n3 # .", "grid", [{"grid": ["2..", "0..", "3#."]}]),
        (
            "0 2 0 1\n1 . . .\n2 . # .",
            "akagram",
            [{"grid": ["...", ".#."], "row_totals": [1, 2], "column_totals": [2, 0, 1]}],
        ),
        (f"{GRID}\n{typed(ROWS[:2])}", "grid", [{"grid": ROWS + ROWS[:2]}]),
        (f"{GRID}\n{typed(ROWS[:2])}", "grids", [BOARD, {"grid": ROWS[:2]}]),
        (
            "..#  *.#\n0..  1.*",
            "grid",
            [{"grid": ["..#..#", "0..1.."], "marks": ["..#*.#", "0..1.*"]}],
        ),
        (",#,,\n1,,,\n", "grid", [{"grid": [".#..", "1..."]}]),
    ],
)
def test_naming_the_format_settles_an_ambiguous_shape(text, option, expected):
    assert re.search(rf"--from {option}\b", refusal(text))
    assert read_all(text, format=option) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GRID[1:], "line 1: this row has 5 cells, but other rows have 6"),
        (GRID[:-4], "line 6: this row has 3 cells"),
        (GRID.replace("..#...", "..abc."), "line 1: 'a' in column 3"),
        (GRID[:-1] + " <- last", "line 6: this row has 12 cells"),
        (GRID.replace("#..0", "#.the .0"), "line 4: this row has 9 cells"),
        (GRID.replace(".", "-").replace("------", "---:--"), "line 3: ':' in column 4"),
        ("...\n...\n..#\nregios:\nAAC\nACC\nDD#", "line 5: these lines look like regions"),
        ("lamplighter 1\n" + AKAGRAM.replace("2 0", "2 .0"), "line 2: give one total above"),
        (typed([["", *TOP], *BODY], ",").replace("\n0,", "\nn/a,"), "line 4: 'n/a'"),
        ("lamplighter 1\n0  1 1 0\n1  . . .\n1  . # .", "line 2: give one total above"),
        ("ab,.,.\n.,#,.\n1,.,.", "line 1: 'ab' in column 1"),
        (GRID.replace("3", "7"), "line 6: '7' in column 2 is not a known cell"),
        (GRID.replace("3", "5"), "line 6: '5' in column 2 is not a known cell"),
        (typed(separator=",").replace("0", "n/a"), "line 4: 'n/a' in column 4"),
        (GRID.replace(".", "-").replace("------", "-----"), "line 3: this row has 5 cells"),
        (f"7 6\n{GRID}", "line 1: '7 6' looks like a size, but the grid has 6 rows"),
        (f"6\n{typed(ROWS[:5])}", "looks like a size"),
        ("0 0 0 -\n- 1 0 0\n0 0 - 0", "the grid has '0' (8), '-' (3)"),
        ("xxxx\nx.4x\nxxxx", "if x is the open cell"),
        ("- o -\no - -", "'o' in column 2"),
        ("row total: 1 1\n..\n.#", "looks like a rule"),
        ("..\n..\nrow totals: 1 1 1", "row_totals: has length 3"),
        (f"{AKAGRAM}rows: 1 1 0 2 1 1", "both beside the grid and"),
        ("title: A\ntitle: B\n..\n..", "line 2: title is given twice"),
        ("..\n.#\nregions:\nAA", "line 3: the regions have 1 rows, but the grid has 2"),
        ("..\n.#\nregions:\nAA\nAB", "line 5: column 2 has 'B', but the grid has a wall"),
        ("..\n.#\nregions:\nAA\n##", "line 5: column 1 has '#', but the grid has an open cell"),
        ("..\n.#\nregions:\nA1\nA#", "letters or with numbers"),
        (typed(left="* "), "a gap parts these rows"),
        ("7 . . #\n1 . . .\n2 # . .", '"row totals:" or "column totals:"'),
        (
            'puzzle = """' + GRID.replace(".", "E").replace("#", "B"),
            "line 1: this row has 13 cells",
        ),
        ("  X  \nX   1\n 2  X", "spaces seem to be the open cells"),
        ("\n".join("..X1." * count for count in (5, 6, 7)), "each line seems to be a whole puzzle"),
        ("lamplighter 2\n..\n..", "later release"),
        ("." * 257 + "\n" + "." * 257, "256x256"),
        ("..#.\n" * 257, "256x256"),
        ("Dear all,\nthere is no grid in this letter.", "there is no puzzle here"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    assert cause in refusal(text)


def test_a_stray_blank_line_never_gives_other_puzzles():
    rng = random.Random(1)
    for rows, columns in ((7, 7), (10, 7), (14, 7), (10, 11), (7, 12), (10, 10)):
        (puzzle,) = generate("classic", rows, columns, "easy", seed=rng.randrange(99))
        for cut in range(1, rows):
            (found,) = read_all(typed(puzzle.grid[:cut]) + "\n" + typed(puzzle.grid[cut:]))
            assert found == {"grid": list(puzzle.grid)} or "--from grid" in found


@pytest.mark.parametrize(
    "text",
    [
        "- - x - -\n- 1 - - -\n- - :- - -\n- - - 2 -\n- x - - -",
        "--x---\n-1----\n-----|-\n---2--\n-x----",
        "--x---\n-1----\n----x-\n------------\n---2--\n-x----\n-----1",
        "--x---\n-1----\n---\n---\n---2--\n-x----\n-----1",
        "--x---\n------------\n---2--\n-x----\n-----1",
        "-x--xqx-\n--------\n-x----3-\n-2----x-",
        ",,,,1,,#\n,#,#,,,,\n,,,,,,2\n2,,,,,\n,,,,1,2,\n2,,#,,,,",
        "2,,,,,\n,,,,1,,#\n,#,#,,,,\n,,,,,,2",
        ",2,,,#\n,,,,#\n,,,,\n#,,,,\n#,,,3.",
        ".2..#\n....#\n....\n\n#....\n#..3.",
        AKAGRAM.replace("  2  . 1", "  2\n . 1"),
    ],
)
def test_a_damaged_row_is_refused_with_its_whole_grid(text):
    (found,) = read_all(text)
    assert found.startswith("in.txt, line ")


def test_flat_grids_may_be_parted_by_sizes_numbers_or_rules():
    flat = typed(ROWS[:2])
    expected = [{"grid": ROWS[:2]}] * 2
    for text in (f"{flat}2x6\n{flat}", f"1\n{flat}2\n{flat}", f"{flat}---\n{flat}"):
        assert read_all(text) == expected
    assert "line 3: this line may be a damaged row" in refusal(f"{flat}2\n{flat}")
    assert read_all(f"{flat}2\n{flat}", format="grids") == expected


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize("symbols", [".#", "-x", "WB", "E#"])
def test_one_slip_never_changes_the_shape(separator, symbols):
    text = typed(separator=separator).translate(str.maketrans(".#", symbols))
    rng = random.Random(1)
    for _ in range(200):
        at = rng.randrange(len(text))
        slip = rng.choice(("", *" \n\t,.:|#-x02q"))
        for found in read_all(damaged := text[:at] + slip + text[at + rng.randrange(2) :]):
            assert isinstance(found, str) or list(map(len, found["grid"])) == [6] * 6, damaged


@pytest.mark.parametrize("heading", ["regions", "regoins:", "Courtyards:", ""])
def test_regions_under_a_wrong_heading_do_not_leave_a_classic_puzzle(heading):
    text = f". . #\n. . .\n# . .\n{heading}\nA A #\nB C C\n# C C"
    assert "line 5: these lines look like regions" in refusal(text)


def test_compact_regions_under_a_wrong_heading_are_reported():
    grid = "#.#.1\n.....\n#.1.#\n.....\n0.#.#\n"
    found = read_all(f"{grid}Yards\n#A#B#\nAAABB\n#A#B#\nCCCDD\n#C#D#")
    assert any(isinstance(outcome, str) for outcome in found)


def test_a_row_of_regions_with_a_slip_is_no_comment():
    text = "regions:\nA A B C C\n{}\nD D E E #"
    assert "line 3: this row of the regions has 4" in refusal(text.format("# B BC C"))
    assert len(read_one(text.format("# the hard part"))["grid"]) == 2
