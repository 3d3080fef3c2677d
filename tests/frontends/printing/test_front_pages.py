"""A book's front pages and sections, read back by Poppler."""

import re
import shutil

import pytest

import lamplighter
from lamplighter.engine import Game, Puzzle, Variant
from lamplighter.frontends.cli.main import main
from lamplighter.frontends.printing.examples import EXAMPLES, worked_example
from tests.frontends.printing.test_book import BOOK, ink
from tests.frontends.printing.test_pdf import pages, poppler, rendered, word_boxes

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")

CLASSIC, AKAGRAM, REGIONAL, MIXED = (puzzle.to_dict() for puzzle in EXAMPLES.values())
SHUFFLED = [
    {**record, "difficulty": grade, "id": f"n{number}"}
    for number, (record, grade) in enumerate(
        [(REGIONAL, "hard"), (CLASSIC, "Hard"), (AKAGRAM, "easy"), (CLASSIC, "EASY")]
    )
]


def contents(texts):
    """Each line's words, with its page."""
    listing = " ".join(re.sub(r" \d+$", "", text) for text in texts if ". . ." in text)
    lines = re.findall(r"(\w.*?)(?: \.)+ (\d+)", listing.removeprefix("Contents"))
    return [(name, int(page)) for name, page in lines]


@pytest.mark.parametrize(
    ("keys", "names", "order"),
    [
        ("variant", "Classic, Akagram, Regional", "1320"),
        ("grade", "Easy, Hard", "2301"),
        (
            "variant,grade",
            "Classic · Easy, Classic · Hard, Akagram · Easy, Regional · Hard",
            "3120",
        ),
        (
            "grade,variant",
            "Easy · Classic, Easy · Akagram, Hard · Classic, Hard · Regional",
            "3210",
        ),
    ],
)
def test_sections_follow_their_keys(printed, keys, names, order):
    texts = pages(printed(SHUFFLED, "--sections", keys, "--title", "Lamps"))
    assert ", ".join(name.split(" Puzzle")[0] for name, _ in contents(texts)[3:]) == names
    assert "".join(re.findall(r"\bn(\d)", " ".join(texts))) == order


@pytest.mark.parametrize("paper", ["6x9in", "4x6in"])
def test_the_contents_lead_to_forty_sections_on_right_hand_pages(printed, paper):
    records = [{"grid": [".."]}, *({**CLASSIC, "difficulty": f"Week {n}"} for n in range(39))]
    run = printed(records, *BOOK, "--title", "Lamps", "--paper", paper)
    texts = pages(run)
    rules, *parts = contents(texts)
    assert [name.split()[0] for name, _ in parts] == [*["Week"] * 39, "Ungraded", "Solutions"]
    assert all(name in texts[page - 1] for name, page in (rules, *parts))
    assert all(page % 2 for _, page in parts)
    assert ink(run, parts[0][1] + 1).count() == 0


def test_each_page_says_where_its_solutions_are(printed):
    texts = pages(printed([CLASSIC, AKAGRAM] * 20, *BOOK, "--title", "Lamps"))
    pointing = [text for text in texts if " on page" in text]
    numbers = [re.findall(r"Puzzle (\d+) (?:Classic|Akagram)", text) for text in pointing]
    assert sum(map(len, numbers)) == 40
    for text, on_page in zip(pointing, numbers, strict=True):
        first, last = re.search(r"on pages? (\d+)–?(\d*)", text).groups()
        assert f"Puzzle {on_page[0]} " in texts[int(first) - 1]
        assert f"Puzzle {on_page[-1]} " in texts[int(last or first) - 1]


@pytest.mark.parametrize("variant", Variant)
def test_an_example_is_worked_to_its_end_and_needs_its_own_rules(variant):
    puzzle, games = EXAMPLES[variant], [stage.game for stage in worked_example(variant)]
    assert (puzzle.variant, Game(puzzle).solve().status) == (variant, "unique")
    assert [game.check().status for game in games] == [*["ok"] * (len(games) - 1), "complete"]
    assert (Game(Puzzle(puzzle.grid)).solve().status == "unique") == (variant == "classic")


def test_an_example_marks_the_courtyard_that_a_step_speaks_of():
    stages = list(worked_example(Variant.REGIONAL))
    assert [len(stage.courtyard) for stage in stages] == [1, 0, 13, 0, 0]
    assert all(("highlighted" in stage.text) == bool(stage.courtyard) for stage in stages)


def test_each_variant_is_taught_in_its_own_words(printed):
    texts = pages(
        printed([MIXED, REGIONAL, AKAGRAM, CLASSIC], "--author", "Me", "--paper", "6x9in")
    )
    for text, (variant, puzzle) in zip(texts[3:], EXAMPLES.items(), strict=False):
        assert text.startswith(f"How to play {variant.capitalize()}")
        assert "Akari" in text
        assert "Light Up" in text
        assert next(worked_example(variant, "orange")).text in text
        assert re.findall(r"row \d, column \d|courtyard at", text) == ["row 2, column 3"]
        assert ("blank wall" in text) == (variant != "regional")
        assert ("bulb" in text, "lantern" in text) == (not puzzle.regions, bool(puzzle.regions))
        assert ("outside the board" in text) == bool(puzzle.row_totals)
    assert "Akagram" not in " ".join(pages(printed([REGIONAL], "--author", "Me")))


def test_users_text_is_whole_and_stays_text(printed):
    title, author, notice = "The longest night " * 10 + "ends", r"<b>a) Tj (\ Свет", "Word " * 400
    options = "--author", author, "--copyright", f"© One\nTwo {notice}…", "--copyright", "ISBN"
    run = printed([CLASSIC], *BOOK, "--title", title, *options)
    first, second, *_ = pages(run)
    assert first == f"{title} 1 Akari (Light Up) puzzle Classic 1 2 2 2 {author}"
    assert second.startswith(f"{title} {author} © One Two {notice}… ISBN Every puzzle")
    assert re.search(rf"Author: +{re.escape(author)}\n", poppler("pdfinfo", run.path))
    assert printed([CLASSIC], *BOOK, "--copyright", notice * 9).status == 2


def test_one_solution_is_promised_only_if_it_is_true(printed):
    assert "exactly one" not in pages(printed([CLASSIC, {"grid": [".."]}], "--author", "Me"))[1]


def test_page_numbers_stand_at_the_outer_edge(printed):
    boxes = word_boxes(printed([CLASSIC], *BOOK, "--title", "Lamps"))
    sides = {word: left > 216 for word, left, top, *_ in boxes if top > 595 and word in "34"}
    assert sides == {"3": True, "4": False}


def test_the_outline_is_left_out_of_a_bound_book_unless_asked_for(printed):
    def outline(*options):
        path = printed(SHUFFLED[1::2], "--title", "Lamps", "--sections", *options).path
        xml = poppler("pdftohtml", "-xml", "-stdout", "-i", path)
        return re.findall(r'<item page="(\d+)">(.*?)<', xml)

    wanted = [("3", "Contents"), ("4", "How to play Akari"), ("5", "Easy"), ("5", "Puzzle 1")]
    assert outline()[:4] == outline("--gutter", 0, "--bookmarks")[:4] == wanted
    assert outline("--gutter", 0) == []


def test_a_book_that_a_shop_may_refuse_gets_a_warning(printed):
    assert "at least 24 pages" in printed([CLASSIC], *BOOK, "--title", "Lamps").messages
    thick = [{"grid": ["#"]}] * 150, "--author", "Me", "--per-page", 1, "--margin", "0.25in"
    assert "gutter that is 0.125in wider" in printed(*thick, "--gutter", "0.125in").messages
    assert "print shop" not in printed(*thick, "--gutter", "0.25in").messages


def test_marks_can_be_left_off(printed):
    def pixels(record, *options):
        return rendered(printed([record], *options), 1).get_buffer().raw

    marked = {**CLASSIC, "marks": ["*.1..", *CLASSIC["grid"][1:]]}
    assert pixels(marked, "--no-marks") == pixels(CLASSIC) != pixels(marked)


def test_a_source_may_follow_a_bare_sections(tmp_path):
    assert main(["print", "--sections", "classic-easy-1", "-o", str(tmp_path / "a.pdf")]) == 0


def test_python_makes_the_same_book(printed, monkeypatch):
    monkeypatch.setattr("reportlab.rl_config.invariant", 1)
    texts = {"title": "Lamps", "author": "Me", "copyright": "© Me", "sections": "variant,grade"}
    texts |= {"paper": "6x9in", "margin": "1cm", "gutter": "3mm"}
    flags = dict.fromkeys(("solutions", "black", "bookmarks"), True)
    options = *(f"--{key}={text}" for key, text in texts.items()), *(f"--{key}" for key in flags)
    with pytest.warns(lamplighter.PuzzleWarning, match="at least 24 pages"):
        content = lamplighter.to_pdf(SHUFFLED, **texts, **flags, per_page=2)
    assert content == printed(SHUFFLED, *options, "--per-page=2").path.read_bytes()


@pytest.mark.parametrize("option", [{"paper": "6x9"}, {"sections": "size"}, {"per_page": 0}])
def test_python_names_a_wrong_option(option):
    with pytest.raises(ValueError, match=f"^{next(iter(option))} must be"):
        lamplighter.to_pdf(CLASSIC, **option)
