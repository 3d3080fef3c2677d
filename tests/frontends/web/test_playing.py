"""The controls, the help, kept progress, contests and access, in a real browser."""

import json

import pytest

from lamplighter import Game, Puzzle, generate, load, publish
from lamplighter.engine.interface.coaching import find_nudge
from lamplighter.puzzles.packs import campaign
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION
from tests.support.browser import PHONE

EXAMPLE = Puzzle.from_dict(WORKED_EXAMPLE)
DESK = {"viewport": {"width": 1000, "height": 700}}


def bundled(name):
    return next(load(name)).puzzle


def finish(tab):
    for cell in sorted(reference.cells_with(Game(tab.puzzle).solve().solution, "*")):
        assert "Solved" not in tab.status.text_content()
        tab.cell(*cell).tap()


# Controls


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_a_puzzle_of_each_campaign_is_played_to_its_end_by_touch(visit, variant):
    puzzles = [game.puzzle for game in load([f"{variant}-campaign-1", f"{variant}-campaign-2"])]
    tab = visit(*puzzles)
    assert tab.page.get_by_role("heading", level=2).count() == 3  # two rounds, and the rules
    tab.page.get_by_role("link", name="Play").tap()
    tab.page.clock.run_for(7000)
    finish(tab)
    assert "Solved in 0:07 without help" in tab.status.text_content()
    tab.cell(*next(at for at, name in tab.names.items() if "empty" in name)).tap()
    assert "x" not in "".join(tab.marks)
    assert tab.game.is_complete
    tab.button("Next puzzle").tap()
    tab.page.get_by_role("heading", name=puzzles[1].title).wait_for()
    tab.page.get_by_role("link", name="Contents").tap()
    tab.page.get_by_text(f"{len(puzzles)} puzzles, 1 solved").wait_for()
    assert "Solved in 0:07" in tab.page.get_by_role("link", name=puzzles[0].title).text_content()


def test_a_finger_taps_holds_and_drags(visit):
    tab = visit(EXAMPLE)
    for mark in "*x.":
        tab.cell(0, 2).tap()
        assert tab.marks[0] == f"..{mark}..."
    tab.touch("Start", start := tab.centre(0, 2))
    tab.touch("Move", {"x": start["x"] + 5, "y": start["y"]})  # a slip is still a tap
    tab.touch("End")
    tab.touch("Start", tab.centre(4, 0))
    tab.page.clock.run_for(500)
    tab.touch("End")
    assert (tab.marks[0], tab.marks[4]) == ("..*...", "x.....")

    for marks in ("xx*xxx", "..*..."):
        tab.touch("Start", tab.centre(0, 0))
        tab.touch("Move", tab.centre(0, 5))
        tab.touch("End")
        assert tab.marks[0] == marks
    tab.press("Undo")
    assert tab.marks[0] == "xx*xxx"
    tab.press("Undo")
    tab.cell(1, 4).tap()
    assert tab.marks[:2] == ["..*.x.", ".###0x"]


def test_the_mouse_and_the_setting_for_taps(visit):
    tab = visit(bundled("regional-easy-1"), device=DESK)
    row, column = next(at for at, name in tab.names.items() if "empty" in name)

    def click(button="left"):
        tab.cell(row, column).click(button=button)
        return tab.marks[row][column]

    assert [click(), click(), click("right"), click(), click("right"), click("right")] == [
        *"*.x*x."
    ]
    tab.button("Rules and settings").click()
    assert "courtyard" in tab.page.get_by_role("dialog").text_content()
    tab.page.get_by_label("A tap").select_option("cycle")
    tab.page.reload()
    assert [click(), click(), click()] == [*"*x."]


def test_the_keys_reach_every_open_cell_and_make_every_move(visit):
    tab = visit(EXAMPLE, device=DESK)
    keys, cells = tab.page.keyboard, [at for at in tab.names if EXAMPLE.is_open(*at)]
    for arrow, order in (("ArrowRight", cells), ("ArrowDown", sorted(cells, key=lambda at: at[1]))):
        for row, column in [*order[1:], order[0]]:
            keys.press(arrow)
            focused = tab.page.evaluate("document.activeElement.ariaLabel")
            assert focused.startswith(f"Row {row + 1}, column {column + 1}:")
    for key, marks in (
        *(("Enter", "*....."), ("Space", "x....."), ("Delete", "......"), ("x", "x.....")),
        *(("l", "*....."), ("Shift+ArrowRight", "*x...."), ("Shift+ArrowRight", "*xx...")),
        *(("Control+z", "*....."), ("y", "*xx..."), ("f", "*xxxxx"), ("r", "......")),
    ):
        keys.press(key)
        assert tab.marks[0] == marks, key


def test_a_10x10_with_totals_needs_no_zoom_on_a_phone(visit):
    tab = visit(next(iter(generate("akagram", 10, 10, "easy", seed=1))), title="long " * 50)
    box = tab.cell(9, 9).bounding_box()
    assert box["width"] >= 30
    assert box["x"] + box["width"] <= 360
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert tab.page.evaluate(size) == [360, 640]


def test_a_large_board_pans_pinches_and_keeps_its_totals_in_view(visit, large):
    tab = visit(large)
    first, total = tab.cell(0, 0), tab.page.locator("#row-totals > *").nth(12)
    assert first.bounding_box()["width"] == 30
    tab.touch("Start", {"x": 300, "y": 300})
    tab.touch("Move", {"x": 100, "y": 150})
    tab.touch("End")
    assert first.bounding_box()["x"] < -150
    assert 0 <= total.bounding_box()["x"] < 10
    under = "document.elementFromPoint(150, 200).closest('[role=gridcell]').ariaLabel"
    pinched = tab.page.evaluate(under)
    tab.touch("Start", {"x": 100, "y": 200}, {"x": 200, "y": 200})
    tab.touch("Move", {"x": 50, "y": 200}, {"x": 250, "y": 200})
    tab.touch("End")
    assert first.bounding_box()["width"] == 60
    assert tab.page.evaluate(under) == pinched
    assert tab.marks == list(large.grid)
    tab.button("Show the whole board").tap()
    assert tab.cell(24, 24).bounding_box()["x"] < 360


def test_a_reason_is_magnified_and_brought_into_view(visit, large):
    tab = visit(large)
    tab.wait_for_help()
    tab.marks = [*Game(large).solve().solution[:22], *large.grid[22:]]
    tab.button("Show the whole board").tap()
    small = tab.cell(0, 0).bounding_box()["width"]
    for _ in range(3):
        tab.press("Nudge")
    sign, view = (
        tab.page.locator(".sign").first.bounding_box(),
        tab.page.locator("#stage").bounding_box(),
    )
    assert sign["width"] > 2 * small
    assert 0 < sign["x"] < 360 - sign["width"]
    assert view["y"] < sign["y"] < view["y"] + view["height"]
    tab.page.keyboard.press("Escape")
    assert tab.cell(0, 0).bounding_box()["width"] == small


# Help


def test_the_wait_between_hints_outlasts_undo_reset_and_reloading(visit):
    tab = visit(EXAMPLE)
    tab.wait_for_help()
    tab.cell(0, 0).tap()
    assert "mistake" in tab.press("Hint")  # which starts no wait
    assert "r1c1" not in tab.status.text_content()
    assert "The bulb at r1c1 is wrong" in tab.press("Show me")
    tab.press("Remove")
    assert "A cross goes at row 1, column 5." in tab.press("Hint")
    assert "This 0 allows no bulbs beside it" in tab.press("Why?")
    tab.press("Undo")
    tab.page.clock.run_for(2000)
    tab.press("Reset")
    tab.page.reload()
    tab.wait_for_help()
    assert "ready in 3 seconds" in tab.press("Hint")
    assert tab.marks == list(EXAMPLE.grid)
    tab.page.clock.run_for(3000)
    assert "goes at" in tab.press("Hint")
    finish(tab)
    assert "with help 3 times" in tab.status.text_content()


def test_a_nudge_has_three_stages_and_places_nothing_unasked(visit):
    tab = visit(EXAMPLE)
    tab.wait_for_help()
    assert tab.press("Nudge").startswith("Nudge Look at this")
    assert "Compare the bulbs" in tab.press("Which technique?")
    assert "First, " in tab.press("Show the reason")
    assert "has only this place left" in tab.press("Next")
    assert "First, " in tab.press("Previous")
    while " goes at " not in tab.press("Nudge"):
        pass
    assert tab.marks == list(EXAMPLE.grid)
    tab.press("Apply")
    assert set() < reference.cells_with(tab.marks, "*") < WORKED_SOLUTION


def test_a_counting_argument_draws_its_rods_dots_and_both_counts(visit):
    rounds = (each for each in campaign.rounds("classic") if "C16" in each.techniques)
    game = Game(next(rounds).puzzles[0])
    while (nudge := find_nudge(game)).technique != "C16":
        for placement in nudge.frames[-1].marks:
            game.set_mark(*placement)
    frame = max(nudge.frames, key=lambda frame: len(frame.tallies))
    tab = visit(game.puzzle)
    tab.wait_for_help()
    tab.marks = game.marks
    assert any(frame.text in tab.press("Nudge") for _ in range(20))
    assert tab.page.locator(".tally").count() == len(frame.tallies)
    assert tab.page.locator(".place, .double-place").count() == len(set(frame.places))
    assert tab.page.locator(".rod").last.bounding_box()["width"] > 100
    assert tab.status.text_content().count("A stretch with ends") == len(frame.stretches)


def test_errors_can_wait_until_asked_for_but_a_lit_and_wrong_board_says_so(visit):
    tab = visit(
        Puzzle(["..", "1#"]),
        script='localStorage["lamplighter:1:settings"] = \'{"errors": "hidden"}\'',
    )
    tab.marks = ["**", "1#"]
    assert not any("clashing" in name for name in tab.names.values())
    assert "The bulbs at r1c1 and r1c2 light each other." in tab.status.text_content()


# Progress


def test_the_board_its_history_and_the_clock_are_kept_by_fingerprint(visit, tmp_path):
    tab = visit(EXAMPLE)
    tab.cell(0, 0).tap()
    tab.cell(0, 3).tap()
    tab.press("Undo")
    tab.page.clock.run_for(62_000)
    tab.button("Pause").tap()
    assert not tab.page.get_by_role("grid").count()
    tab.page.clock.run_for(30_000)
    publish([bundled("classic-easy-1"), EXAMPLE.replace(title="Anew")], tmp_path / "page.html")
    tab.page.reload()
    tab.page.get_by_role("link", name="Continue").tap()
    tab.page.get_by_role("heading", name="Anew").wait_for()
    assert tab.page.locator("#clock").text_content() == "1:02"
    assert tab.marks[0] == "*....."
    tab.press("Redo")
    assert tab.marks[0] == "*..*.."


def test_two_tabs_share_one_game_even_if_they_hear_nothing_of_each_other(visit):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    first = visit(EXAMPLE, script=deaf)
    second = visit(beside=first, script=deaf)
    for tab, column in ((first, 0), (second, 1), (first, 2)):
        tab.cell(0, column).tap()
        for _ in range(4):  # a tick at a time, or one tab's clock runs ahead of the other's
            tab.page.clock.run_for(500)
    second.page.reload()
    assert first.marks[0] == second.marks[0] == "***..."
    assert second.page.locator("#clock").text_content() == "0:06"


def test_progress_of_the_first_version_opens_and_damaged_progress_is_passed_over(visit):
    tab = visit(EXAMPLE)
    first_version = (
        '{"moves":[[[5,"*"]],[[0,"x"],[1,"x"]],[[2,"x"]]],"made":2,"helps":1,"hintAt":0,'
        '"startedAt":0,"result":null,"firstResult":{"seconds":81.5,"helps":0}}'
    )
    off_the_board = json.dumps({"moves": [[[7, "*"], [99, "x"], [0, "?"], [1, "x"]]], "made": 1})
    stored = {"{": "......", '{"moves":[7],"made":1}': "......", off_the_board: ".x...."}
    for text, marks in (stored | {first_version: "xx...*"}).items():
        key = f"lamplighter:1:game:{EXAMPLE.fingerprint}"
        tab.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
        tab.page.reload()
        assert tab.marks[:2] == [marks, EXAMPLE.grid[1]]


def test_it_plays_where_storage_is_denied_and_says_so(visit, denial):
    tab = visit(EXAMPLE, script=denial)
    assert tab.page.get_by_text("will not keep your progress").is_visible()
    tab.cell(0, 0).tap()
    tab.page.reload()
    assert tab.marks[0] == "*....."
    tab.press("Undo")
    finish(tab)
    assert "Solved" in tab.status.text_content()


def test_the_result_is_copied_or_else_shown_and_a_replay_is_called_one(visit):
    clipboard = "navigator.clipboard.writeText = async (text) => { window.copied = text; }"
    tab = visit(EXAMPLE, title="Tonight", script=clipboard)
    finish(tab)
    assert "Copied" in tab.press("Copy result")
    result = "Tonight\nAkagram · 6 × 6 · Medium\n💡 Solved in 0:00 without help"
    assert tab.page.evaluate("copied") == result
    tab.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(); }")
    assert result in tab.press("Copy result")
    tab.press("Play again")
    finish(tab)
    assert "Solved again" in tab.status.text_content()


# Contests, text and access


def test_a_contest_hides_the_board_until_start_and_its_clock_never_stops(visit):
    tab = visit(EXAMPLE, help=False)
    tab.page.clock.run_for(9000)
    tab.page.keyboard.press("l")
    assert not tab.page.get_by_role("gridcell").count()
    assert not any(tab.button(name).count() for name in ("Check", "Nudge", "Hint", "Pause"))
    tab.button("Start").tap()
    assert tab.marks == list(EXAMPLE.grid)
    address = tab.page.url
    tab.page.goto("about:blank")
    tab.page.clock.fast_forward(90_000)
    tab.page.goto(address)
    finish(tab)
    assert "Solved in 1:30" in tab.status.text_content()


def test_without_storage_a_contest_warns_before_start_and_its_clock_outlasts_a_reload(
    visit, denial
):
    tab = visit(EXAMPLE, bundled("classic-easy-1"), help=False, script=denial)
    tab.go_to(1, EXAMPLE)
    assert tab.page.locator("#cover").get_by_text("will not keep your progress").is_visible()
    tab.button("Start").tap()
    for _ in range(2):
        tab.page.clock.run_for(20_000)
        tab.page.reload()
        assert not tab.button("Start").count()
        tab.go_to("contents", None)
        tab.page.reload()
        tab.go_to(1, EXAMPLE)
    finish(tab)
    assert "Solved in 0:40" in tab.status.text_content()


def test_titles_and_authors_stay_text(visit):
    text = """</title></script><!--<script><img src=x> "$title' &amp; 燈"""
    tab = visit(EXAMPLE.replace(title=text, author=text, difficulty=text), EXAMPLE, title=text)
    assert tab.page.title() == tab.page.get_by_role("heading", level=1).text_content() == text
    assert tab.page.get_by_role("listitem").first.text_content().count(text) == 3
    tab.go_to(1, EXAMPLE)
    assert tab.page.get_by_role("heading", level=1).text_content() == text
    assert not tab.page.locator("img").count()


def test_a_puzzle_is_not_parsed_until_it_opens(visit):
    spy = """window.parsed = []; const parse = JSON.parse;
        JSON.parse = (text) => { parsed.push(text.includes('"beams"')); return parse(text); }"""
    tab = visit(EXAMPLE, bundled("classic-easy-1"), bundled("classic-easy-2"), script=spy)
    assert sum(tab.page.evaluate("parsed")) == 0
    tab.go_to(2, None)
    assert sum(tab.page.evaluate("parsed")) == 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation(visit, scheme):
    from axe_playwright_python.sync_playwright import Axe

    def audit():
        results = Axe().run(tab.page)
        assert not results.violations_count, results.generate_report()

    regional, device = bundled("regional-campaign-1-1"), PHONE | {"color_scheme": scheme}
    tab = visit(EXAMPLE, regional, device=device)
    tab.page.clock.resume()
    tab.go_to(1, EXAMPLE)
    tab.wait_for_help()
    tab.marks = ["**..*.", *EXAMPLE.grid[1:]]
    audit()  # with the legend
    tab.press("Check")
    audit()
    tab.press("Reset")
    for name in ("Hint", "Nudge", "Nudge", "Nudge", "Hint"):
        tab.press(name)
    audit()
    tab.button("Rules and settings").tap()
    audit()
    tab.page.keyboard.press("Escape")
    tab.go_to(2, regional)
    finish(tab)
    audit()
    tab.go_to("contents", None)
    audit()
    tab = visit(EXAMPLE, device=device, help=False)
    tab.page.clock.resume()
    audit()
