"""Words and boards fit a phone, whichever way it is held."""

import pytest

from lamplighter import Game, generate
from tests.support.browser import PHONE

SIZES = [(360, 640), (640, 360), (568, 320)]
# The buttons whose label is less than 3 pixels from an edge.
CRAMPED = """() => [...document.querySelectorAll("main button")].filter((button) => {
    const label = document.createRange();
    label.selectNodeContents(button.querySelector("span:not(.spoken, :empty)") ?? button);
    if (button.querySelector(".spoken:only-child")) return false;
    const [inner, outer] = [label, button].map((each) => each.getBoundingClientRect());
    return inner.width > 1 && Math.min(inner.left - outer.left, outer.right - inner.right) < 3;
}).map((button) => button.textContent)"""
HIDDEN_HEIGHT = """() => {
    const [words, card] = ["status", "card-words"].map((id) => document.getElementById(id));
    return words.getBoundingClientRect().bottom - card.getBoundingClientRect().bottom;
}"""


@pytest.fixture(params=SIZES, ids=str)
def tab(visit, request):
    """On the first of two 10x10s, so that the finish has all of its buttons."""
    puzzle = next(iter(generate("akagram", 10, 10, "easy", seed=1)))
    viewport = dict(zip(("width", "height"), request.param, strict=True))
    opened = visit(puzzle, puzzle, device=PHONE | {"viewport": viewport})
    opened.go_to(1, puzzle)
    opened.wait_for_help()
    return opened


def test_no_label_touches_the_edge_of_its_button(tab):
    while not tab.button("Apply").count():
        tab.press("Nudge")
        assert tab.page.evaluate(CRAMPED) == []
    tab.marks = Game(tab.puzzle).solve().solution
    assert tab.button("Next puzzle").is_visible()
    assert tab.page.evaluate(CRAMPED) == []


def test_the_answer_to_copy_result_is_shown_whole(tab):
    tab.marks = Game(tab.puzzle).solve().solution
    for outcome, answer in (("resolve", "Copied"), ("reject", "💡")):
        tab.page.evaluate(f"() => {{ navigator.clipboard.writeText = () => Promise.{outcome}() }}")
        assert answer in tab.press("Copy result")
        assert tab.page.evaluate(HIDDEN_HEIGHT) <= 0
        assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_cells_to_light_look_like_the_other_buttons(visit, large):
    tab = visit(large)
    look = "(button) => ['border', 'background'].map((name) => getComputedStyle(button)[name])"
    assert tab.button("cells to light").evaluate(look) == tab.button("Check").evaluate(look)


def test_a_large_board_has_the_cards_room_until_there_is_an_answer(visit, large):
    tab = visit(large)
    stage = tab.page.locator("#stage")
    assert stage.bounding_box()["height"] > 420
    tab.wait_for_help()
    assert tab.page.evaluate(HIDDEN_HEIGHT) <= 0
    tab.button("Close").tap()
    assert stage.bounding_box()["height"] > 420


def drag(tab):
    tab.touch("Start", {"x": 300, "y": 300})
    tab.touch("Move", {"x": 100, "y": 150})
    tab.touch("End")
    tab.page.screenshot()  # which takes a frame, and so lets the page hear of the scrolling
    tab.page.clock.run_for(500)


@pytest.mark.parametrize("script", ["", "Storage.prototype.setItem = () => { throw 'full'; }"])
def test_pan_and_zoom_outlast_a_reload_and_a_visit_to_the_contents(visit, large, script):
    tab = visit(large, large, script=script)
    tab.go_to(1, large)
    tab.button("Zoom in").tap()
    drag(tab)
    box = tab.cell(12, 12).bounding_box()
    assert box["width"] > 30
    tab.page.reload()
    assert tab.cell(12, 12).bounding_box() == pytest.approx(box, abs=1)
    drag(tab)
    box = tab.cell(12, 12).bounding_box()
    tab.go_to("contents", None)
    tab.go_to(1, large)
    assert tab.cell(12, 12).bounding_box() == pytest.approx(box, abs=1)


@pytest.mark.parametrize(
    "change",
    [
        drag,
        lambda tab: tab.button("Show the whole board").tap(),
        lambda tab: tab.page.set_viewport_size({"width": 1400, "height": 1000}),
    ],
    ids=["panned", "fitted", "wider"],
)
def test_the_tip_on_scrolling_goes_once_it_is_of_no_use(visit, large, change):
    tab = visit(large)
    tip = tab.page.get_by_text("Scroll to see the rest")
    assert tip.is_visible()
    change(tab)
    tip.wait_for(state="hidden")
