"""Links, IDs and files of other programs."""

import json

import pytest

from lamplighter.engine import Game
from lamplighter.puzzles.base import ExtraRulesError
from tests.support.texts import error_of, grids_in, load_one, read_all, read_one, refusal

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
        "akari/4/3/__._2______.",
        f"_{LINK}_",
        "http://www.kanpen.net/bijutsukan.html?problem=3/4/._._5_._/2_._._._/._._._5_/",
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
    assert read_one(text) == BOARD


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
    assert read_one(text) == MARKED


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


def test_different_numbers_in_one_region_leave_no_solution():
    assert load_one("akari-regional/3/1/1210").solve().status == "none"


@pytest.mark.parametrize(
    ("text", "quoted", "record"),
    [
        (f"{KUDAMONO}&V=double", "'double'", REGIONAL),
        (LINK.replace("akari/", "akari/v:/"), "'v:'", BOARD),
        (
            json.dumps({"url": LINK.replace("akari/", "akari/v:a/"), "page": LINK, "n": 1}),
            "'v:a'",
            BOARD,
        ),
        ("https://puzz.link/p?v:/pzprv3/lightup/1/2/.%20-%20/", "'v:'", {"grid": [".#"]}),
        (
            "https://puzz.link/p?type=player&v%3Aa/pzprv3/lightup/1/2/.%20-",
            "'v:a'",
            {"grid": [".#"]},
        ),
        ("v:liar\npzprv3\nlightup\n1\n2\n. -", "'v:liar'", {"grid": [".#"]}),
    ],
)
def test_a_variant_is_refused_unless_its_bare_board_is_asked_for(text, quoted, record):
    error = error_of(text)
    assert isinstance(error, ExtraRulesError)
    assert quoted in str(error)
    assert "--ignore-extra-rules" in str(error)
    assert read_one(text, ignore_extra_rules=True) == record


def test_a_short_link_is_read_only_if_it_has_one_solution():
    assert read_one("akari/3/3/j4")["grid"] == ["...", ".4.", "..."]
    message = refusal("akari/3/3/j1")
    assert "has 5 cells, not 9, so it may be cut short" in message
    assert read_one(message.split()[-1])["grid"] == ["...", ".1.", "..."]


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
        ("https://tinyurl.com/abc123", "open it in a browser, and paste the long address"),
        ("https://example.org/daily/2027-01-01", "or a screenshot"),
        ("http://www.kanpen.net/bijutsukan.html?problem=3/4/._._5_._/2_._", "cut short"),
        ("http://www.kanpen.net/sudoku.html?problem=1/1/1_/", "another kind of puzzle, 'sudoku'"),
        ("akari/4/2/h.gcg.j", "goes on after its 4x2 cells"),
        ("akari/4/3/h.gcz", "its size may be wrong"),
        ("akari-regional/3/2/1g.h0m00", "goes on after"),
        ("pzprv3\nlightup\n1\n2\n. -\ninfo:{oops}", "after info: are damaged"),
        ("4x3:bB#a2fB", "'#' is not a cell"),
        ("4x3:bBa.2c.cB", "'.' is not a cell"),
        ("4x3#bBa2fB", 'has no ":"'),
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
def test_links_that_run_together_are_an_error_in_their_place(first, second):
    before, error, *after = read_all(f"{LINK}\n{first}{second}\n{LINK}")
    assert (before, error[:15], after[-1]) == (BOARD, "in.txt, line 2:", BOARD)


@pytest.mark.parametrize("row", [";{}", ";;{};", "#;{}", "%,{}", '#hard,"{}"', "\t{}", "//\t{}"])
def test_a_row_of_a_table_is_no_comment_whatever_its_first_cell(row):
    assert read_all(f"name;where\nOne;{LINK}\n{row.format(LINK)}\nLast;{GAME_ID}") == [BOARD] * 3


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
    text = markup.format("https://puzz.link/p?akari/3/2/g.j")
    assert grids_in(f"{text}\n{text}") == [[".#.", "..."]] * 2
