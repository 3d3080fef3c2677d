"""What the page tells a player: of moves, hints and nudges, rules, errors, and its own name."""

import re

import pytest

from lamplighter import Game, Puzzle, load, publish
from lamplighter.engine.interface.coaching import find_nudge
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.frontends.cli.main import main
from lamplighter.puzzles.packs import campaign
from tests.support.boards import WORKED_EXAMPLE
from tests.support.browser import data_of

EXAMPLE = Puzzle.from_dict(WORKED_EXAMPLE)


def bundled(name):
    return next(load(name)).puzzle


def new_marks(tab, before):
    cells = zip(tab.names, "".join(before), "".join(tab.marks), strict=True)
    return {cell for cell, old, new in cells if old != new}


def page_of(folder, *names):
    publish(load(names), folder / "p.html", help=False)
    return (folder / "p.html").read_text("utf-8")


def test_a_move_is_announced_and_so_is_a_command_that_does_nothing(visit):
    tab = visit(EXAMPLE)
    crossed = "A cross is now at each of r1c5 and r2c6. 26 cells to light."
    cleared = "The mark is gone from each of r1c5 and r2c6. 26 cells to light."
    tab.cell(0, 4).focus()
    for key, said in (
        ("u", "Nothing to undo."),
        ("r", "Nothing to reset."),
        ("f", crossed),
        ("f", "Nothing to cross out here."),
        ("u", f"Undone. {cleared}"),
        ("y", f"Redone. {crossed}"),
        ("y", "Nothing to redo."),
        ("r", f"Reset. {cleared}"),
    ):
        tab.page.keyboard.press(key)
        assert tab.page.locator("[aria-live=polite]").text_content() == said
    tab.cell(0, 0).tap()
    said = tab.page.locator("[aria-live=polite]").text_content()
    assert said == "A bulb is now at r1c1. 19 cells to light."


def test_a_hint_that_must_wait_keeps_the_open_reason_and_counts_down(visit):
    tab = visit(EXAMPLE)
    tab.wait_for_help()
    tab.press("Hint")
    reason = tab.press("Why?")
    for _ in range(2):
        assert tab.press("Hint") == f"The next hint is ready in 5 seconds. {reason}"
    tab.page.clock.run_for(4000)
    assert tab.status.text_content() == f"The next hint is ready in 1 second. {reason}"
    tab.page.clock.run_for(1000)
    assert tab.status.text_content() == reason
    assert tab.page.locator(".sign").count()


def test_a_hint_follows_the_nudge_unless_another_step_is_easier(visit):
    puzzles = [bundled(f"{variant}-medium-1") for variant in ("classic", "akagram", "regional")]
    tab, outcomes = visit(*puzzles), set()
    levels = {technique.name: technique.level for technique in TECHNIQUES.values()}
    for number, puzzle in enumerate(puzzles, 1):
        tab.go_to(number, puzzle)
        tab.wait_for_help()
        while not (before := tab.game).is_complete:
            while not tab.button("Apply").count():
                tab.press("Nudge")
            level = levels[tab.status.get_by_role("heading").text_content()]
            tab.press("Apply")
            nudged, after = new_marks(tab, before.marks), tab.game
            tab.marks = before.marks
            for _ in range(3):
                first_frame = tab.press("Nudge")
            text = tab.press("Hint")
            [cell] = new_marks(tab, before.marks)
            if "It is easier" in text:
                assert level > TECHNIQUES[Game(before).hint().technique].level
                outcomes.add("easier")
            elif "First, " in first_frame:
                assert "It leads to the nudge’s step" in text
                assert f"r{cell[0] + 1}c{cell[1] + 1}" in re.findall(r"r\d+c\d+", first_frame)
                outcomes.add("needed")
            else:
                assert cell in nudged
                outcomes.add("same")
            tab.marks = after.marks
    assert outcomes == {"easier", "needed", "same"}


@pytest.mark.parametrize("by_key", [False, True])
def test_the_last_frame_of_a_nudge_places_its_marks_as_one_move(visit, by_key):
    tab = visit(EXAMPLE)
    tab.wait_for_help()
    while not tab.button("Done").count():
        assert not tab.button("Apply").count()
        tab.press("Nudge")
    if by_key:
        tab.page.keyboard.press("k")
    else:
        tab.button("Apply").tap()
    assert "*" in "".join(tab.marks)
    assert tab.game.check().status == "ok"
    tab.press("Undo")
    assert tab.marks == list(EXAMPLE.grid)


def test_the_tags_of_a_count_list_their_bulbs_and_are_explained(visit):
    puzzles = (p for each in campaign.rounds("classic") for p in each.puzzles)
    game = Game(next(puzzle for puzzle in puzzles if puzzle.title == "Grand count 3"))
    while len((nudge := find_nudge(game)).frames[0].tallies) < 6:
        for placement in nudge.frames[-1].marks:
            game.set_mark(*placement)
    tab = visit(game.puzzle)
    tab.wait_for_help()
    tab.marks = game.marks
    assert any("The tags number the bulbs." in tab.press("Nudge") for _ in range(4))
    assert " ".join(sorted(tab.page.locator(".tally").all_inner_texts())) == "1,2 3 4 5 6,7 8,9"


@pytest.mark.parametrize(
    ("name", "meanings"),
    [
        ("akagram-easy-1", ["bulb on a burst", "number on a burst", "number in a broken ring"]),
        ("regional-easy-1", ["lantern on a burst", "striped courtyard", "dotted courtyard"]),
    ],
)
def test_the_rules_explain_every_error_pattern_and_the_card_those_on_show(visit, name, meanings):
    def explained(place):
        lines = place.locator(".legend:visible").all_inner_texts()
        return [meaning for meaning in meanings if any(meaning in line for line in lines)]

    tab = visit(puzzle := bundled(name))
    card = tab.page.get_by_label("Advice")
    assert explained(card) == []
    tab.marks = [row.replace(".", "x") for row in puzzle.grid]
    assert explained(card) == meanings[2:]
    tab.marks = [puzzle.grid[0].replace(".", "*"), *puzzle.grid[1:]]
    assert explained(card)[:2] == meanings[:2]
    tab.button("Rules and settings").tap()
    assert explained(tab.page.get_by_role("dialog")) == meanings
    tab.page.get_by_label("Show errors").select_option("hidden")
    assert explained(card) == []


@pytest.mark.parametrize(
    ("variant", "opening"),
    [
        ("classic", "Place bulbs"),
        ("akagram", "A number outside the board"),
        ("regional", "Each outlined courtyard"),
    ],
)
def test_the_variants_own_rule_comes_first(tmp_path, variant, opening):
    [listing] = data_of(page_of(tmp_path, f"{variant}-easy-1"))["contents-data"]["puzzles"]
    assert listing["rules"].startswith(opening)
    assert listing["rules"].count("so that every open") == 1


@pytest.mark.parametrize(
    ("names", "title"),
    [
        (["regional-campaign"], "Regional campaign"),
        (["classic-campaign-1", "akagram-campaign-1"], "Classic and Akagram campaigns"),
        (["classic-campaign-1", "classic-easy-1"], "Classic puzzles"),
    ],
)
def test_a_page_is_named_after_what_it_holds(tmp_path, names, title):
    assert f"<title>{title}</title>" in page_of(tmp_path, *names)


@pytest.mark.parametrize(
    ("record", "is_suggested"),
    [('{"grid": ["..", ".."]}', True), ('{"grid": ["4."]}', True), ("{broken", False)],
)
def test_a_puzzle_that_is_not_unique_is_sent_to_analyse(tmp_path, capsys, record, is_suggested):
    (source := tmp_path / "in.jsonl").write_text(record)
    assert main(["publish", str(source), "-o", str(tmp_path / "p.html")]) == 1
    assert ("`lamplighter analyse`" in capsys.readouterr().err) == is_suggested
