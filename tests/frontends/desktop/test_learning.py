"""The first game, the lessons that open the rounds, and Practice."""

import random
from itertools import product

import pytest

from lamplighter.engine import Game, Mark, Variant
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.engine.play.uses import candidates
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player import skills
from lamplighter.frontends.desktop.player.store import GameResult
from lamplighter.puzzles.packs import campaign, practice
from lamplighter.puzzles.packs.lessons import LESSONS, technique_texts

WORDS_READ_IN_45_SECONDS = 150


def press(window, keys):
    for key in keys.split():
        window.keys(key)
        window.settle()


# The first game


def test_a_first_game_teaches_the_rules_in_five_moves_and_leads_to_the_campaign(window):
    window.keys("enter")
    said = []
    for keys in ("space", "space", "space", "space", "right space", ""):
        said.append(window.text)
        press(window, keys)
    topics = "row and its column", "Walls stop", "already lit", "clash", "Numbers", "All lit!"
    assert all(topic in text for topic, text in zip(topics, said, strict=True))
    assert len(" ".join(set("\n".join(said).splitlines())).split()) < WORDS_READ_IN_45_SECONDS
    press(window, "enter enter enter")
    assert window.screen.game.puzzle == campaign.rounds("classic")[0].puzzles[0]
    window.keys("escape")
    assert window.widget("Skip") is None
    assert window.app.store.results() == []


@pytest.mark.parametrize("keys", ["enter s", "tab enter"])
def test_the_first_game_can_be_skipped(window, keys):
    press(window, f"{keys} escape")
    assert campaign.rounds("classic")[0].lesson in window.text
    assert "lights its row and column, up to a wall" in window.text


@pytest.mark.parametrize("controls", ["cycle", "toggle"])
def test_from_any_muddle_the_outlined_cells_lead_to_the_end(window, controls):
    window.app.change_settings(controls=controls, animates=False)
    chance = random.Random(controls)
    for _ in range(10):
        window.app.go_to.first_game(None)
        game = window.screen.game
        for cell in chance.sample(candidates(game), 5):
            game.set_mark(*cell, chance.choice(("bulb", "cross")))
        window.step()
        for _ in range(30):
            if not game.is_complete:
                window.click((1, 2) if "Numbers" in window.text else window.board.cursor)
        assert "All lit!" in window.text
        window.keys("enter")
        assert len(window.app.screens) == 1


@pytest.mark.parametrize("settings", [{}, {"controls": "cycle"}, {"click_places_crosses": True}])
def test_after_any_stray_click_the_first_game_is_truthful_and_a_click_undoes_it(window, settings):
    window.app.change_settings(**settings)
    window.app.go_to.first_game(None)
    game = window.screen.game
    for asked in ((0, 0), (0, 3)):
        window.step()
        before = game.marks
        for cell in {*product(range(3), range(4))} - {(0, 0), (0, 3), (0, 2), (2, 1), (2, 2)}:
            window.click(cell)
            assert "still dark" not in window.text
            assert "to take it away" in window.text
            window.click(window.board.cursor)
            assert game.marks == before
        window.click(asked)


def test_after_any_clicks_in_the_first_game_space_acts_on_the_outlined_cell(window):
    window.app.go_to.first_game(None)
    window.step()
    window.click((1, 3))
    window.click((0, 0))
    window.keys("space")
    assert window.screen.game.marks == ["*.#.", "....", ".#1."]


def test_a_technique_has_one_name_and_a_picture(window):
    for variant in LESSONS:
        for stage in campaign.rounds(variant):
            assert stage.title == TECHNIQUES[stage.techniques[0]].name
            assert all(puzzle.title.startswith(stage.title) for puzzle in stage.puzzles)
    window.keys("t")
    pictures = [widget for widget in window.screen.widgets if isinstance(widget, Thumbnail)]
    assert len(pictures) == len(technique_texts(Variant.CLASSIC))
    assert all(picture.highlights for picture in pictures)


def test_a_clash_gets_words_until_the_player_has_finished_a_few_puzzles(window, play):
    explained = []
    for width in range(3, 9):
        play({"grid": ["." * width, "#" * (width - 1) + "."]})
        press(window, "l right l")
        explained.append("No bulb may shine on another" in window.text)
        window.keys("l")
        assert "A clash" not in window.text
        window.keys("r")
        window.click((0, width - 1))
    assert explained == [True] * 4 + [False] * 2


# Lessons


def test_a_round_opens_with_its_lesson_once(window):
    press(window, "c right enter enter")
    stage = campaign.rounds("classic")[1]
    assert "Clue full" in window.text
    press(window, "enter enter")
    assert window.screen.game.puzzle == stage.puzzles[0]
    assert not window.screen.game.has_marks
    press(window, "escape right enter")
    assert window.screen.game.puzzle == stage.puzzles[1]


def test_the_first_regional_lesson_says_that_light_crosses_an_edge():
    assert "Light crosses a courtyard's edge" in campaign.rounds("regional")[0].lesson


# Practice


@pytest.fixture
def practise(window, monkeypatch):
    """Opens Practice, in which every position is the same one."""

    def open_practice(variant, code):
        drills = (practice.drill(Variant(variant), code, seed) for seed in range(50))
        drill = next(
            drill for drill in drills if len(drill.answers) > 1 and "x" in str(drill.marks)
        )
        monkeypatch.setattr(practice, "drill", lambda *_, **__: drill)
        window.app.go_to.practice(Variant(variant), code)
        window.step()
        window.settle()
        return drill

    return open_practice


def answer(window, row, column, mark):
    window.board.cursor = row, column
    window.keys("l" if mark is Mark.BULB else "x")


def other_marks(drill, *, are_true):
    cells = candidates(Game(drill.puzzle, drill.marks))
    marks = [(*cell, mark) for cell in cells for mark in (Mark.BULB, Mark.CROSS)]
    return [m for m in marks if m not in drill.answers and drill.is_true(*m) == are_true]


@pytest.mark.parametrize(("variant", "code"), [("classic", "C10"), ("regional", "W1")])
def test_any_mark_of_the_technique_is_accepted(window, practise, variant, code):
    drill = practise(variant, code)
    for placement in drill.answers:
        answer(window, *placement)
        assert "Found it" in window.text
        press(window, "w n")
    assert window.app.store.outcomes() == [(code, "found")] * len(drill.answers)


def test_a_click_places_the_kind_of_mark_that_is_asked_for(window, practise):
    drill = practise("classic", "C6")
    cell = next(iter(drill.answers))[:2]
    window.click(cell)
    assert window.screen.game.mark_at(*cell) is Mark.CROSS
    press(window, "enter 1")
    window.click(cell)
    assert window.app.store.outcomes() == [("C6", "found"), ("C6", "missed")]


def test_a_miss_plays_the_frames_and_then_goes_on(window, practise):
    drill = practise("classic", "W1")
    row, column, mark = next(iter(drill.answers))
    answer(window, row, column, Mark.BULB if mark is Mark.CROSS else Mark.CROSS)
    assert "was wrong" in window.text
    assert "Suppose" in window.text
    for _ in range(20):
        if window.widget("Next").enabled:
            window.keys("space")
    assert "broke a rule" in window.text
    press(window, "right space")
    assert window.widget("Show me")
    assert window.app.store.outcomes() == [("W1", "missed")]


def test_a_wrong_mark_is_told_why_and_then_shown_the_step(window, practise):
    drill = practise("classic", "C14")
    settled = {mark[:2] for mark in drill.answers}
    answer(window, *next(m for m in other_marks(drill, are_true=False) if m[:2] not in settled))
    assert "Here is why" in window.text
    for _ in range(20):
        if not window.widget("The step"):
            window.keys("space")
    assert "cannot stay here" in window.text
    window.keys("space")
    assert window.widget("Next").enabled
    assert "Why it is wrong" not in window.text
    assert window.app.store.outcomes() == [("C14", "missed")]


def test_a_true_mark_from_other_steps_gets_one_more_try(window, practise):
    first, second, *_ = other_marks(practise("akagram", "T3"), are_true=True)
    answer(window, *first)
    assert "is right, but" in window.text
    assert window.app.store.outcomes() == []
    answer(window, *second)
    assert window.app.store.outcomes() == [("T3", "missed")]


def test_trial_marks_and_decided_cells_are_not_answers(window, practise):
    drill = practise("classic", "W1")
    window.keys("t")
    answer(window, *other_marks(drill, are_true=False)[0])
    assert window.screen.game.marks != drill.marks
    window.keys("t")
    assert window.screen.game.marks == drill.marks
    window.click(divmod("".join(drill.marks).index("x"), drill.puzzle.columns))
    assert window.app.store.outcomes() == []


@pytest.mark.parametrize("variant", LESSONS)
def test_every_technique_is_described_in_full_in_a_small_window(window, monkeypatch, variant):
    drill = practice.drill(variant, "W1", 1)
    monkeypatch.setattr(practice, "drill", lambda *_, **__: drill)
    window.resize((640, 480))
    for code, text in technique_texts(variant).items():
        window.app.go_to.practice(variant, code)
        window.step()
        window.settle()
        assert text in window.text
        assert window.widget("Read it all") is None
        window.keys("escape")


# The record


@pytest.mark.parametrize(
    ("events", "suggested"),
    [
        ("", "C3"),
        ("C3+ C3+ C3+", "C2"),
        ("C3+ C3+ C3- C3+ C3+", "C3"),
        ("C6? C9- C9?", "C9"),
        ("C6? C9- C9? C9+ C9+", "C6"),
        ("C2? C2? C2? C7?", "C7"),
        ("W1- " * 20 + "W1+ W1+ W1+", "C3"),
        ("R3- R3- nonsense?", "C3"),
    ],
)
def test_the_record_suggests_what_to_practise(window, events, suggested):
    for event in events.split():
        window.app.store.add_outcome(
            event[:-1], {"+": "found", "-": "missed", "?": "helped"}[event[-1]]
        )
    window.keys("t")
    assert window.screen.suggestion.code == suggested


def test_hints_and_nudges_go_on_the_record_of_their_technique(window, play):
    play({"grid": ["1.#", "..."]})
    press(window, "g g g escape g")
    assert window.app.store.outcomes() == [("C6", "helped")]
    press(window, "h w w escape escape t")
    assert "Practise next: Diagonal" in window.text
    assert "Helped 2 times" in window.text


def test_finished_rounds_are_passed_over_and_then_the_stalest_is_suggested(window):
    store, suggested = window.app.store, []
    for stage in campaign.rounds("classic"):
        suggested.append(skills.suggestion(store, Variant.CLASSIC).code)
        for puzzle in stage.puzzles:
            store.add_result(GameResult(puzzle.fingerprint, "classic", 5, 5, "easy", 9.0, 0))
    assert suggested == list(technique_texts(Variant.CLASSIC))
    store.add_outcome("W2", "found")
    assert skills.suggestion(store, Variant.CLASSIC).code == "W1"
