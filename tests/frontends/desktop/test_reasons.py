"""Why?, the walkthrough and the lessons play a reason frame by frame."""

import pygame
import pytest

from lamplighter.engine import Game, explain
from lamplighter.engine.explanation.framing import frames_of
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.frontends.scene.places import TOTAL, places_of
from lamplighter.frontends.scene.theme import DARK
from lamplighter.puzzles.packs import campaign, catalogue
from tests.support.technique_boards import TECHNIQUE_BOARDS


def grey(window, place):
    tile = window.surface.subsurface(window.board.camera.rect_of(place))
    return pygame.image.tobytes(pygame.transform.grayscale(tile), "RGB")


def walk_to(window, play, code):
    """Open the walkthrough at the first frame of a technique's step, and give its frames."""
    play(TECHNIQUE_BOARDS[code][0])
    window.keys("s")
    window.settle()
    steps = window.screen.steps
    index = [step.technique for step in steps].index(code)
    window.keys(*["down"] * index, "right")
    return frames_of(steps[index])


def test_why_plays_a_what_if_forwards_and_back_and_changes_nothing(window, play):
    record = TECHNIQUE_BOARDS["W1"][0]
    game = play(record)
    frames = frames_of(explain(Game.from_dict(record)).steps[0])
    window.keys("h")
    window.settle()
    saved = game.to_save()
    window.keys("w")
    window.settle()
    assert frames[0].role == "suppose"
    ghost = window.board.appearances[frames[0].cells[0]]
    assert (ghost.symbol, ghost.is_trial, ghost.is_lit) == ("*", True, True)
    for frame in frames[1:]:
        window.keys("w")
        assert frame.text in window.text
    assert window.board.appearances[frames[0].cells[0]].symbol == "x"
    window.keys("shift+w")
    assert frames[-2].text in window.text
    window.keys("escape")
    assert frames[-2].text not in window.text
    assert window.screen.game.to_save() == saved


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_ghost_casts_light_and_each_role_looks_different_in_grey(window, play, theme):
    window.app.change_settings(theme=theme)
    frames = walk_to(window, play, "W1")
    supposed, beside, wall, last_place = (3, 2), (3, 3), (2, 1), (2, 0)
    looks = []
    for _ in frames:
        looks.append([grey(window, place) for place in (supposed, beside, wall, last_place)])
        window.keys("right")
    first, *_, broken, last = looks
    assert first[0] == broken[0] != last[0]
    assert first[1] == broken[1] != last[1]
    assert first[2] == last[2] != broken[2]
    assert first[3] == last[3] != broken[3]


def shows(window, place, colour):
    return bytes(colour) in window.pixels(window.board.camera.rect_of(place))


def test_the_supposed_bulb_keeps_its_badge_until_the_conclusion(window, play):
    frames = walk_to(window, play, "W1")
    for frame in frames:
        assert shows(window, frames[0].cells[0], DARK.text) == (frame.role != "conclude")
        window.keys("right")


def test_what_a_consequence_cites_looks_as_it_did_before_it(window, play):
    """The bulb that follows would else light "this unlit cell", and dim "this 1"."""
    play(catalogue.find("akagram-expert-5")[0])
    window.keys("s")
    window.settle()
    steps, seen = window.screen.steps, set()
    index = max(range(len(steps)), key=lambda index: len(steps[index].text))
    window.keys(*["down"] * index)
    for frame in frames_of(steps[index]):
        window.keys("right")
        walls = [count for count in frame.counts if count.kind == "wall"]
        if frame.role == "follow" and frame.unlit:
            seen.add("cell")
            assert shows(window, *frame.unlit, DARK.spotlit_floor)
        elif frame.role == "follow" and walls:
            seen.add("number")
            (place,) = places_of(window.screen.game.puzzle, walls[0])
            assert shows(window, place, DARK.digit)
    assert seen == {"cell", "number"}


def test_among_small_cells_a_loop_shows_where_to_look(window, play):
    play({"grid": ["#" * 25] * 12 + ["#" * 12 + "1." + "#" * 11] + ["#" * 25] * 12})
    assert not shows(window, (11, 12), DARK.focus)
    window.keys("g")
    window.settle()
    assert shows(window, (11, 12), DARK.focus)


def test_a_reason_among_tiny_cells_is_magnified_until_it_is_closed(window, play):
    play({"grid": ["#" * 45] * 40 + ["#" * 40 + "1." + "#" * 3] + ["#" * 45] * 4})
    camera = window.board.camera
    before = camera.size, camera.origin
    window.keys("g")
    window.settle()
    assert camera.size >= 2 * before[0]
    assert camera.visible.contains(camera.rect_of((40, 41)))
    window.keys("escape")
    assert (camera.size, camera.origin) == before
    window.keys("g")
    window.settle()
    window.keys("+")
    chosen = camera.size
    window.keys("escape")
    assert camera.size == chosen


def test_a_cited_total_is_marked(window, play):
    (count,) = walk_to(window, play, "T2")[0].counts
    place = (count.place, TOTAL) if count.kind == "row" else (TOTAL, count.place)
    cited = grey(window, place)
    window.keys("home")
    assert grey(window, place) != cited


def test_the_walkthrough_goes_back_through_the_same_frames(window, play):
    walk_to(window, play, "C10")
    seen = []
    for _ in range(9):
        seen.append(window.text)
        window.keys("right")
    for text in reversed(seen):
        window.keys("left")
        assert window.text == text
    assert len(set(seen)) == 9


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_every_lesson_plays_its_techniques_on_another_board(window, play, variant):
    for stage in campaign.rounds(variant):
        game = play(stage.puzzles[0])
        window.keys("m")
        window.settle()
        assert window.board.appearances.scene.puzzle not in stage.puzzles
        seen = ""
        while not hasattr(window.screen, "game"):
            seen += window.text
            window.keys("right")
        assert all(TECHNIQUES[code].name in seen for code in stage.techniques)
        assert not game.has_marks
