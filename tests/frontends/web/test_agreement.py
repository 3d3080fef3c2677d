"""The page agrees with the engine, in seeded random play."""

import random
import re

import pytest

from lamplighter import CheckStatus, Game, Mark, Puzzle, SolveStatus, load
from lamplighter.engine import words
from lamplighter.engine.explanation.phrases import amount
from lamplighter.engine.interface.coaching import find_nudge, prepared_steps
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.frontends.web import entries
from tests.support.random_boards import random_record

FAULTS = {"over": ", too many", "unreachable": ", out of reach"}
LEVELS = {technique.name: technique.level for technique in TECHNIQUES.values()}


def bundled(*names):
    return [game.puzzle for game in load(names)]


def mixtures(count):
    """Unique puzzles with any mixture of counts."""
    rng, found = random.Random(5), []
    while len(found) < count:
        puzzle = Puzzle.from_dict(random_record(rng, 6, marks=False, smallest_side=4))
        if puzzle.variant == "mixed" and Game(puzzle).solve().status is SolveStatus.UNIQUE:
            found.append(puzzle)
    return found


def solution_marks(puzzle):
    return {
        (row, column): Mark.BULB if symbol == "*" else Mark.CROSS
        for row, line in enumerate(Game(puzzle).solve().solution)
        for column, symbol in enumerate(line)
        if symbol in ".*"
    }


def expected_name(game, cell):
    puzzle, lighting = game.puzzle, game.lighting
    counts = zip(puzzle.counts, lighting.tallies, lighting.count_states, strict=True)
    tallies = {c: f"has {t[0]} of {c.target}{FAULTS.get(state, '')}" for c, t, state in counts}
    place, symbol = words.place(cell).capitalize(), puzzle.grid[cell[0]][cell[1]]
    if symbol != ".":
        wall = "wall", cell[0] * puzzle.columns + cell[1]
        return f"{place}: wall" + "".join(
            f" {symbol}, {tallies[c]}" for c in tallies if c[:2] == wall
        )
    holds = "cross" if game.mark_at(*cell) is Mark.CROSS else "empty"
    holds += ", lit" if lighting.is_lit(*cell) else ", dark"
    if game.mark_at(*cell) is Mark.BULB:
        holds = words.bulb_word(puzzle) + ", clashing" * lighting.is_clashing(*cell)
    among = (f"; {words.count_name(puzzle, c)} {tallies[c]}" for c in tallies if cell in c.cells)
    return f"{place}: {holds}{''.join(among)}"


def test_random_play_agrees_on_light_errors_history_check_and_the_finish(visit):
    puzzles = [*bundled("classic-easy-1", "akagram-easy-1", "regional-easy-1"), *mixtures(3)]
    tab, rng, verdicts = visit(*puzzles), random.Random(1), set()
    for number, puzzle in enumerate(puzzles, 1):
        tab.go_to(number, puzzle)
        tab.wait_for_help()
        game, right = Game(puzzle), solution_marks(puzzle)
        tap = game.toggle_bulb if puzzle.variant == "regional" else game.cycle
        commands = {"Undo": game.undo, "Redo": game.redo, "Reset": game.reset}
        for turn in range(1000):
            is_bulb = {at: game.mark_at(*at) is Mark.BULB for at in right}
            wrong = [at for at in right if is_bulb[at] != (right[at] is Mark.BULB)]
            if turn < 25 and rng.random() < 0.25:
                [name] = rng.choices(list(commands), (3, 2, 1))
                tab.press(name)
                commands[name]()
            else:
                cell = rng.choice(list(right) if turn < 25 else wrong)
                tab.click(*cell)
                tap(*cell)
            names = {at: name.split("; courtyard marked")[0] for at, name in tab.names.items()}
            assert names == {at: expected_name(game, at) for at in names}
            if game.is_complete:
                break
            verdicts.add((checked := game.check()).status)
            assert tab.press("Check").endswith(checked.text)
            if turn % 5 == 0:
                said = [tab.press("What’s left?")]
                said += [tab.press("Next") for _ in game.problems()[1:]]
                assert said == [f"Not done yet {problem.text}" for problem in game.problems()]
        assert "Solved" in tab.status.text_content()
    assert verdicts == {CheckStatus.OK, CheckStatus.MISTAKE}


def sound_positions(puzzle, rng):
    """Boards without a mistake: scattered right marks, and those played on to where it is hard."""
    for share in (0, 0.05, 0.1, 0.4):
        game = Game(puzzle)
        for cell, mark in solution_marks(puzzle).items():
            if rng.random() < share:
                game.set_mark(*cell, mark)
        while not game.is_complete:
            nudge = find_nudge(game)
            if rng.random() < (0.06 if TECHNIQUES[nudge.technique].level == 1 else 0.5):
                yield Game(game)
            for placement in nudge.frames[-1].marks[: rng.choice((1, 99, 99))]:
                game.set_mark(*placement)


def assert_forced_and_new(before, after):
    """The marks that were added are on free cells, and the opposite of each is a mistake."""
    cells = [
        at for at in solution_marks(before.puzzle) if before.mark_at(*at) != after.mark_at(*at)
    ]
    assert cells
    for cell in cells:
        assert before.mark_at(*cell) is Mark.UNDECIDED
        assert not before.lighting.is_lit(*cell)
        opposite = Game(before)
        opposite.set_mark(*cell, Mark.CROSS if after.mark_at(*cell) is Mark.BULB else Mark.BULB)
        assert opposite.check().status is CheckStatus.MISTAKE
    return cells


def assert_numbers_are_true(text, shown):
    """If a frame says what a count needs and how many places it has, the board bears that out."""
    said = re.search(r"This .* needs (\w+) .*has (?:only )?(?:this|these (\w+)) places? left", text)
    puzzle = shown.puzzle
    counts = zip(puzzle.counts, shown.lighting.tallies, strict=True)
    named = [(c, t) for c, t in counts if words.sentence(words.count_name(puzzle, c)) in text]
    if not (said and named) or "But now" in text:
        return False
    [(count, (bulbs, places))] = named
    assert (said[1], said[2] or "one") == (amount(count.target - bulbs), amount(places)), text
    return True


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_every_hint_and_nudge_is_forced_and_is_told_on_the_players_board(visit, variant):
    puzzles = bundled(f"{variant}-hard-2", f"{variant}-expert-3")
    tab, rng, levels, tested, asides = visit(*puzzles), random.Random(2), [], 0, 0
    for number, puzzle in enumerate(puzzles, 1):
        tab.go_to(number, puzzle)
        tab.wait_for_help()
        for game in sound_positions(puzzle, rng):
            tab.marks = game.marks
            tab.press("Nudge")
            technique, text = tab.press("Nudge"), tab.press("Nudge")
            levels.append(next(LEVELS[name] for name in LEVELS if technique.startswith(f"{name} ")))
            assert (levels[-1] == 1) == (TECHNIQUES[find_nudge(game).technique].level == 1)
            shown, is_aside = tab.game, "Shown without your" in text
            asides += is_aside
            changes = set(zip("".join(game.marks), "".join(shown.marks), strict=True))
            if not (is_aside or "Suppose" in text):
                allowed = {(".", "x")} if "First," in text else set()
                assert {pair for pair in changes if pair[0] != pair[1]} == allowed
            while " goes at " not in text:
                tested += assert_numbers_are_true(text, shown)
                text = tab.press("Nudge")
            tab.press("Apply")
            assert_forced_and_new(game, tab.game)

            tab.marks = game.marks
            text = tab.press("Hint")
            [cell] = assert_forced_and_new(game, after := tab.game)
            assert ("Solved" if after.is_complete else words.place(cell)) in text
    assert min(levels) == 1
    assert max(levels) >= 4
    assert tested >= 3
    assert asides < len(levels) / 4


def test_hints_alone_finish_a_puzzle_on_which_no_technique_had_time(visit, monkeypatch):
    monkeypatch.setattr(
        entries, "prepared_steps", lambda *both, **_: prepared_steps(*both, budget=0)
    )
    tab = visit(*bundled("classic-expert-1"))
    tab.wait_for_help()
    reasons = set()
    while not (before := tab.game).is_complete:
        if "Solved" not in tab.press("Hint"):
            assert_forced_and_new(before, tab.game)
            reasons.add(tab.press("Why?").split(".")[0])
            tab.press("Check")
        tab.page.clock.run_for(5000)
    assert any(reason.startswith("Search A full search shows") for reason in reasons)
