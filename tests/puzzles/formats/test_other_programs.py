"""Links, IDs and files of other programs."""

import pytest

from lamplighter.engine import Game
from tests.support.texts import grids_in, load_one, read_all, read_one, refusal

BOARD = {"grid": ["..#.", "2...", "...#"]}
MARKED = {**BOARD, "marks": ["*x#.", "2...", "..*#"]}
LINK = "https://puzz.link/p?akari/4/3/h.gcj./"
GAME_ID = "4x3:bBa2fB"
PZPRV3 = "pzprv3\nlightup\n3\n4\n# + - . \n2 . . . \n. . # - \n"
REGIONAL = {
    "grid": ["..#", "..."],
    "regions": [[0, 1, None], [0, 1, 2]],
    "region_totals": [1, None, 0],
}
KUDAMONO = (
    "https://pedros.works/paper-puzzle-player?W=3x2&L=z5&L-N=(1)1(0)3&SIE=3UU3U&G=akari-regional"
)


def save(*history, position=None, **changes):
    records = {
        "SAVEFILE": "Simon Tatham's Portable Puzzle Collection",
        "VERSION": "1",
        "GAME": "Light Up",
        "PARAMS": "7x7",
        "CPARAMS": "4x3b20s2d0",
        "DESC": "bBa2fB",
        "NSTATES": str(len(history) + 1),
        "STATEPOS": str(position or len(history) + 1),
    }
    pairs = (*(records | changes).items(), *history)
    return "".join(f"{key:8}:{len(value.encode())}:{value}\n" for key, value in pairs)


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        LINK.rstrip("/"),
        LINK.upper(),
        LINK.replace("h.g", "h%2Eg"),
        f"{LINK}&utm_source=x#top",
        "akari/4/3/h.gcj.",
        "http://pzv.jp/p.html?type=editor&lightup_edit/c/4/3/h.gcj.",
        "pzprxs.vercel.app/p?bijutsukan//4/3/h.gcj.",
        f"Have a go: <{LINK}>!",
        f"#1 {LINK}",
        f"[{LINK}]({LINK})",
        f'7,"{LINK}",easy',
        f"source: {LINK}",
        GAME_ID,
        "4x3b20s2rd1:aaBa2fB",
        f"Game ID: {GAME_ID}.",
        f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/lightup.html#{GAME_ID}",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/lightup.html#4x3%3AbBa2fB",
        save(),
        save(("MOVE", "L0,0"), position=1),
        save(("MOVE", "L0,0"), ("RESTART", "bBa2fB"), UI="é:1"),
        "3 4\n- - x -\n2 - - -\n- - - x",
        "[setup]\npuzzle akari\n[problem]\n- - x -\n2 - - -\n- - - x\n[solution]\no - - -\n[end]",
        "problem\n- - x -\n2 - - -\n- - - x\nsolution\no - - o\n- o - -\n- - - -\nend",
    ],
)
def test_a_board(text):
    assert (read_one(text), load_one(text).warnings) == (BOARD, ())


@pytest.mark.parametrize(
    "text",
    [
        PZPRV3,
        "Saved on Monday\n\n" + PZPRV3.replace("\n", "\n\n"),
        PZPRV3.replace("pzprv3", "pzprv3.1").replace("lightup", "akari"),
        PZPRV3.replace("\n", "/"),
        PZPRV3.replace("\n", "/\n"),
        PZPRV3 + ". . . . \n- . . . \n. . . . \n",
        PZPRV3 + "TrialData(1)\n. . - . \n2 . . . \n. . . - \n",
        PZPRV3 + '\nhistory:{\n "datas": [\n  {\n   "ope": ["CA,1,1,0,1"]\n  }\n ]\n}',
        PZPRV3 + LINK.replace("https", "http"),
        "https://puzz.link/p?type=player&"
        + PZPRV3.replace("\n", "/").replace(" ", "%20").replace("#", "%23"),
        save(("MOVE", "I0,0;L0,0"), ("SOLVE", "S;I1,0;L2,2;L3,0"), ("MOVE", "L3,0")),
        save(("MOVE", "L0,0;I1,0;L2,2"), ("RESTART", "bBa2fB"), position=2),
        "+-+-+-+-+\n|L|x|#| |\n+-+-+-+-+\n|2| |.| |\n+-+-+-+-+\n|.|.|L|#|\n+-+-+-+-+\n",
    ],
)
def test_a_board_with_marks(text):
    assert (read_one(text), load_one(text).warnings) == (MARKED, ())


def test_x_is_a_cross_in_tathams_copied_text_even_with_no_blank_wall():
    assert read_one("+-+-+\n|x|1|\n+-+-+\n| | |\n+-+-+")["marks"] == ["x1", ".."]


@pytest.mark.parametrize(
    "rows", [["   ", "1  ", "   "], ["L# ", ".# ", "#  ", "   "], ["  ", "  "]]
)
def test_copied_text_keeps_its_empty_rows_and_columns(rows):
    border = "+-" * len(rows[0]) + "+\n"
    text = border + "".join(f"|{'|'.join(row)}|\n{border}" for row in rows)
    marks = [row.replace(" ", ".").replace("L", "*") for row in rows]
    assert [Game.from_dict(record).marks for record in read_all(f"{text}\n{text}")] == [marks] * 2


def test_one_number_in_a_game_id_is_a_square():
    assert read_one("2:a1b") == {"grid": [".1", ".."]}


@pytest.mark.parametrize(
    "text",
    [
        "akari-regional/3/2/1g.h0m0",
        "pzprv3/akari-regional/2/3/1 . -/. . 0/1 0/1 1/0 0 0",
        KUDAMONO,
        KUDAMONO.replace("(", "%28").replace(")", "%29").replace("&", "&amp;"),
        f"({KUDAMONO})",
        KUDAMONO.replace("W=3x2", "W=2&H=1"),
    ],
)
def test_an_unnumbered_region_is_unconstrained(text):
    assert read_one(text) == REGIONAL


def test_kudamono_links_carry_marks():
    assert read_one(f"{KUDAMONO}&T=It's,+new&LF=g1&X=x0x4")["marks"] == ["*.#", "x.x"]


def test_old_kudamono_links_count_their_columns_in_the_order_of_text():
    link = "https://pedros.works/paper-puzzle-player?W=11&H=0&L=z2z2&G=akari-regional"
    assert read_one(link)["grid"] == ["..#.......#."]


def test_a_kudamono_variant_is_read_with_a_warning():
    game, (warning,) = load_one(f"{KUDAMONO}&V=double")
    assert game.to_dict() == REGIONAL
    assert "extra rules" in warning


def test_different_numbers_in_one_region_leave_no_solution():
    game, (warning,) = load_one("akari-regional/3/1/1210")
    assert game.solve().status == "none"
    assert "row 1, column 1 has different numbers" in warning


@pytest.mark.parametrize(
    ("text", "grid", "warning"),
    [
        ("akari/3/2/g.", [".#.", "..."], "gives 2 of 6 cells"),
        ("akari/2/2/g.h1.", [".#", ".."], "goes on after its 4 cells"),
        ("akari/v:/2/1/g.", [".#"], "extra rules"),
        ("https://puzz.link/p?v:/pzprv3/lightup/1/2/.%20-%20/", [".#"], "extra rules"),
        ("https://puzz.link/p?type=player&v%3Aa/pzprv3/lightup/1/2/.%20-", [".#"], "extra rules"),
        ("v:liar\npzprv3\nlightup\n1\n2\n. -", [".#"], "extra rules"),
        ("pzprv3\nlightup\n1\n2\n. -\ninfo:{oops}", [".#"], "damaged"),
    ],
)
def test_what_is_read_with_a_warning(text, grid, warning):
    assert read_one(text) == {"grid": grid}
    (found,) = load_one(text).warnings
    assert found.startswith("in.txt, line 1: ")
    assert warning in found


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7x7b20s4d2#123456789012345", "random seed"),
        ("https://example.org/puzzles/js/lightup.html#7x7b20s4d2%231234", "Game > Specific"),
        ("https://example.org/puzzles/js/loopy.html#2x2t0:a1b", "another game, 'loopy'"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb5tA", "Penpa+"),
        ("https://puzz.link/p?nurikabe/2/2/g1h", "another kind of puzzle, 'nurikabe'"),
        ("https://example.org/puzzle/12", "never fetched"),
        ("pzprv3\nslither\n1\n1\n.", "line 2: this pzprv3 file is for another kind"),
        (KUDAMONO.replace("akari-regional", "akari-rgb"), "'akari-rgb'"),
        (KUDAMONO.replace("akari-regional", "akari"), "only Regional Akari"),
        (KUDAMONO.replace("z5", "z6"), "off the board"),
        (KUDAMONO.replace("z5", "q5"), "'q5' is not known"),
        (KUDAMONO.replace("3UU3U", "0UU"), "edge of the board"),
        (KUDAMONO.replace("(0)3", "(0)4"), "row 1, column 3 is on a wall"),
        ("[setup]\npuzzle sudoku\n[problem]\n- 1\n2 -", "line 2: this page is for another kind"),
        ("p cnf 1 1\n1 0\n", "DIMACS"),
        ("akari/4/3/hfg", "'f' is not a cell"),
        ("akari/4/3/hBg", "'B' is not a cell"),
        ("akari/0/3/g", "boards go from 1x1 to 256x256"),
        ("akari/99999/99999/g", "boards go from 1x1 to 256x256"),
        ("https://puzz.link/p?akari", "width or height"),
        ("akari-regional/3/2/1g.", "after 3 of 6 cells"),
        ("akari-regional/3/2/1g.h0m", "borders are cut short"),
        (GAME_ID[:-1], "only 11"),
        (f"{GAME_ID}a", "has more"),
        ("2x2:a5b", "'5' is not a cell"),
        (PZPRV3.replace("2 . . .", "2 . ."), "line 6: this row of the grid should have 4"),
        (PZPRV3.replace("2 .", "7 ."), "line 6: '7' is not a cell"),
        (PZPRV3.replace("3\n4", "4\n4"), "after 3 of 4 rows"),
        (PZPRV3.replace("3\n4", "2\n4"), "line 7: the board should have 2 rows"),
        (save(GAME="Net"), "line 3: this Tatham save file is for another game, 'Net'"),
        (save(VERSION="2"), "only version 1"),
        (save(("MOVE", "L2,0")), "line 9: the move L2,0 is on a wall"),
        (save(("MOVE", "L4,0")), "off the board"),
        (save(("MOVE", "L0,0"), position=3), "states 1 to 2"),
        (save(("MOVE", "L0,0;L1,1"))[:-6], "MOVE record is cut short"),
        ("lamplighter2/1x1/a", "later release"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    assert cause in refusal(text)


def test_links_after_a_file_are_not_lost():
    for file in (PZPRV3, PZPRV3.replace("\n", "/") + "\n", save(("MOVE", "L0,0;I1,0;L2,2"))):
        assert read_all(f"{file}{LINK}\n{GAME_ID}\n") == [MARKED, BOARD, BOARD]


def test_a_list_may_mix_formats_with_titles_and_comments():
    text = f"My favourites\n{LINK}\n\n# {LINK}\nHard ones:\n{GAME_ID}  {LINK}\n{PZPRV3}\n{LINK}\n"
    assert read_all(text) == [BOARD, BOARD, BOARD, MARKED, BOARD]


@pytest.mark.parametrize(
    "bad", ["akari/4/3/F", "4x3:b", "https://example.org/a", "???", "....", "htp:/x"]
)
def test_a_bad_line_in_a_list_costs_only_itself(bad):
    first, second, third, fourth = read_all(f"{bad}\n{LINK}\n{bad}\n{GAME_ID}\n")
    assert (second, fourth) == (BOARD, BOARD)
    assert (first[:15], third[:15]) == ("in.txt, line 1:", "in.txt, line 3:")


@pytest.mark.parametrize("first", [LINK, LINK.rstrip("/"), GAME_ID, "lamplighter1/3x4/bBa2fB"])
@pytest.mark.parametrize("second", [LINK, LINK[8:], LINK[20:], "lamplighter1/3x4/bBa2fB"])
def test_links_that_run_together_are_both_read(first, second):
    assert read_all(f"{LINK}\n{first}{second}\n") == [BOARD] * 3


def test_an_id_that_runs_on_from_a_link_is_read_or_reported():
    assert read_all(LINK + GAME_ID) == [BOARD] * 2
    assert "runs on" in refusal(LINK.rstrip("/") + GAME_ID)


@pytest.mark.parametrize("row", [";{}", ";;{};", "#;{}", "%,{}", '#hard,"{}"', "\t{}", "//\t{}"])
def test_a_row_of_a_table_is_no_comment_whatever_its_first_cell(row):
    assert read_all(f"name;url\nOne;{LINK}\n{row.format(LINK)}\nLast;{GAME_ID}") == [BOARD] * 3


@pytest.mark.parametrize("place", range(3))
def test_a_size_with_no_board_is_an_id_cut_short(place):
    lines = [GAME_ID, GAME_ID]
    lines.insert(place, "4x4:")
    found = read_all("\n".join(lines))
    assert f"line {place + 1}: this game ID is cut short" in found.pop(place)
    assert found == [BOARD] * 2


@pytest.mark.parametrize(
    "text",
    [
        "<details>\n<summary>Mine</summary>\n\n* {0}\n* {0}\n\n</details>",
        "Hi,\n\ntry this\n{0}\nand this one\n...\n{0}\n\n--\nAnn\nSent from my phone",
        "Puzzle 1\n{0}\nPuzzle 2\n{0}\nThe end",
        "{0}\n{0}\nEnjoy!",
        "4x3:\n{0}\n4x3:\n{0}",
        "| Name | Link |\n|---|---|\n| A | {0} |\n| B | [go]({0}) |\n\nSee [rules](https://a.org/b).",
        '<ul>\n<li><a href="{0}">{0}</a></li>\n<li><a href="{0}">two</a></li>\n</ul>',
        '[\n  "{0}",\n  "{0}"\n]',
        'LINKS = [\n  "{0}",\n  "{0}",\n]\nprint(LINKS)',
    ],
)
def test_prose_and_markup_round_links_are_no_errors(text):
    assert read_all(text.format(LINK)) == [BOARD] * 2


@pytest.mark.parametrize(
    "bad", ["not a link", "Third: https://example.org/3", "4x3bBa2fB", "h.g2cj.b"]
)
def test_what_stands_in_the_place_of_a_link_is_reported(bad):
    first, error, last = read_all(f"{LINK}\n{bad}\n{LINK}")
    assert (first, error[:15], last) == (BOARD, "in.txt, line 2:", BOARD)


def test_a_long_list_of_links_in_a_program_is_read_to_its_end():
    assert read_all("LINKS = [\n" + f'  "{LINK}",\n' * 400 + "]") == [BOARD] * 400


def test_a_file_does_not_swallow_the_links_under_it():
    other = {"grid": [".#"]}
    assert read_all(f"{PZPRV3}http://pzv.jp/p.html?akari/2/1/g.") == [MARKED, other]
    assert read_all(f"{PZPRV3}Also try akari/2/1/g./ today") == [MARKED, other]


def test_a_named_format_is_the_only_one_read():
    link, game_id = read_all(f"{LINK}\n{GAME_ID}", format="tatham")
    assert (link, game_id) == ("in.txt, line 1: this is not in the format tatham", BOARD)
    assert "in the format puzzlink" in refusal("..#\n...", format="puzzlink")


@pytest.mark.parametrize(
    "markup",
    [
        *("[{}](https://example.org/short)", '<a href="/short">{}</a>', "[url]{}[/url]"),
        *("[{0}]({0})", '<a href="{0}">{0}</a>', "\\url{{{}}}", "「{}」です", "“{}”"),
    ],
)
def test_a_link_in_markup_is_read_once_and_ends_with_its_board(markup):
    text = markup.format("https://puzz.link/p?akari/3/2/g.h")
    assert grids_in(f"{text}\n{text}") == [[".#.", "..."]] * 2
