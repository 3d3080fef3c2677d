"""Check and What's left: whether something is wrong, where, and how to mend it."""

from collections.abc import Callable, Sequence
from functools import partial

from lamplighter.engine import Cancel, Cell, CheckResult, CheckStatus, Game, Mark, Problem, words
from lamplighter.engine.interface.coaching import (
    WrongMarks,
    abridged,
    frames_of_mistake,
    wrong_marks,
)
from lamplighter.frontends.desktop.player.attempt import Help
from lamplighter.frontends.desktop.reasons.advice import Advice, FollowUp
from lamplighter.frontends.desktop.reasons.reason import Reason, with_marks
from lamplighter.frontends.desktop.screens.play.adviser import APPLY_KEY, WHY_KEY, Adviser
from lamplighter.frontends.scene.cell_appearance import Highlight
from lamplighter.frontends.scene.places import TOTAL

_SECONDS_TO_SEARCH = 10


def check(adviser: Adviser) -> None:
    game = adviser.game
    adviser.ask(lambda cancel: game.check(cancel=cancel), partial(_show_verdict, adviser))


def _show_verdict(adviser: Adviser, result: CheckResult) -> None:
    if result.is_unsolvable:
        adviser.advise(Advice("No solution", result.text, "warning", "bad"))
    elif result.status is CheckStatus.MISTAKE:
        buttons = _mistake_buttons(adviser)
        if adviser.game.can_undo:
            tip = "Undo to just before the mistake"
            buttons += (FollowUp("Go back", "b", partial(_go_back, adviser), tip=tip),)
        adviser.advise(Advice("Something is wrong", result.text, "warning", "bad", None, buttons))
    elif result.status is CheckStatus.INCONCLUSIVE:
        adviser.advise(Advice("Cannot tell", result.text, "clock"))
    else:
        adviser.advise(Advice("So far, so good", result.text, "check", "good"))


# Wrong marks


def _mistake_buttons(adviser: Adviser) -> tuple[FollowUp, ...]:
    show = partial(_find_wrong_marks, adviser, _show_wrong_marks)
    remove = partial(_find_wrong_marks, adviser, _count_and_remove)
    return (
        FollowUp("Show me", "m", show, tip="Point at the wrong marks"),
        FollowUp("Remove", APPLY_KEY, remove, tip="Remove only the wrong marks"),
    )


def _find_wrong_marks(adviser: Adviser, then: Callable[[Adviser, WrongMarks], None]) -> None:
    def deliver(wrong: WrongMarks | None) -> None:
        if wrong is None:
            text = "The search found no solution to compare your marks with."
            adviser.advise(Advice("Cannot tell", text, "clock"))
        else:
            then(adviser, wrong)

    game, seconds = adviser.game, _SECONDS_TO_SEARCH
    adviser.ask(lambda cancel: wrong_marks(game, timeout=seconds, cancel=cancel), deliver)


def _show_wrong_marks(adviser: Adviser, wrong: WrongMarks, index: int = 0) -> None:
    """Point at all the wrong marks. Why? is about the one at `index`."""
    adviser.count_help(Help.MISTAKE)
    game, count, cell = adviser.game, len(wrong.cells), wrong.cells[index]
    named = _named(game, wrong.cells)
    text = f"The {named} {'is' if count == 1 else 'are'} wrong. Every other mark is right."
    if not wrong.is_only_way:
        text = f"The {named} cannot stay with all the others. Without "
        text += f"{'it' if count == 1 else 'them'}, the board can be completed.{_doubt(wrong)}"
    buttons = [
        FollowUp("Why?", WHY_KEY, partial(_explain, adviser, Game(game), wrong, index)),
        FollowUp("Remove", APPLY_KEY, partial(_remove, adviser, wrong), primary=True),
    ]
    highlights = dict.fromkeys(wrong.cells, Highlight.PROBLEM)
    title = "The mistake"
    if count > 1:
        show_next = partial(_show_wrong_marks, adviser, wrong, (index + 1) % count)
        buttons.insert(0, FollowUp("Next", "m", show_next))
        title = f"Mistake {index + 1} of {count}: {words.short_place(cell)}"
    adviser.view.reveal(cell)
    adviser.advise(Advice(title, text, "warning", "bad", highlights, tuple(buttons)))


def _explain(adviser: Adviser, mistaken: Game, wrong: WrongMarks | None, index: int = 0) -> None:
    """Play the reason against one wrong mark, on the board without any of them."""

    def find_reason(cancel: Cancel) -> Reason | None:
        seconds = _SECONDS_TO_SEARCH
        if not (found := wrong or wrong_marks(mistaken, timeout=seconds, cancel=cancel)):
            return None
        cell = found.cells[index]
        sound = with_marks(mistaken, [(*at, Mark.UNDECIDED) for at in found.cells])
        frames = frames_of_mistake(
            sound, (*cell, mistaken.mark_at(*cell)), timeout=seconds, cancel=cancel
        )
        return Reason("Why it is wrong", frames, sound, sound) if frames else None

    def play(reason: Reason | None) -> None:
        if reason:
            brief = reason._replace(frames=abridged(reason.frames))
            in_full = FollowUp(
                "Every step", f"shift+{WHY_KEY}", partial(adviser.play, reason, WHY_KEY, card)
            )
            adviser.play(brief, WHY_KEY, card, in_full if brief != reason else None)
        else:
            text = "The search ran out of time before it found a reason."
            adviser.advise(Advice("Cannot tell", text, "clock"))

    card = adviser.advice
    adviser.ask(find_reason, play)


def _count_and_remove(adviser: Adviser, wrong: WrongMarks) -> None:
    adviser.count_help(Help.MISTAKE)
    _remove(adviser, wrong)


def _remove(adviser: Adviser, wrong: WrongMarks) -> None:
    text = f"Removed the {_named(adviser.game, wrong.cells)}, and kept the rest.{_doubt(wrong)}"
    adviser.game.set_marks(wrong.cells, Mark.UNDECIDED)
    highlights = dict.fromkeys(wrong.cells, Highlight.TARGET)
    adviser.view.reveal(wrong.cells[0])
    adviser.advise(Advice("Back on track", text, "check", "good", highlights))


def _named(game: Game, cells: Sequence[Cell]) -> str:
    """Such as "cross at r2c1", or "3 marks at r1c1, r1c4 and r2c2"."""
    noun = words.mark_word(game.puzzle, game.mark_at(*cells[0]))
    places = words.listed(map(words.short_place, cells), most=4)
    return f"{noun if len(cells) == 1 else words.quantity(len(cells), 'mark')} at {places}"


def _doubt(wrong: WrongMarks) -> str:
    return (
        "" if wrong.is_smallest else " The search ran out of time, so fewer marks might be enough."
    )


def _go_back(adviser: Adviser) -> None:
    game = adviser.game
    adviser.ask(lambda cancel: game.moves_since_mistake(cancel=cancel), partial(_rewind, adviser))


def _rewind(adviser: Adviser, undos: int | None) -> None:
    game = adviser.game
    if undos is None:
        text = "Undo does not lead to a board that can be completed. The mistake may be among "
        text += "the marks that came with the puzzle."
        others = _mistake_buttons(adviser)
        adviser.advise(Advice("Nowhere to go back to", text, "warning", "bad", None, others))
        return
    adviser.count_help(Help.MISTAKE)
    for _ in range(undos):
        mistaken = game.marks
        game.undo()
    pairs = enumerate(zip("".join(mistaken), "".join(game.marks), strict=True))
    cells = [divmod(index, game.puzzle.columns) for index, (was, now) in pairs if was != now]
    text = (
        f"Went back {words.quantity(undos, 'move')}, to the last position that could be completed. "
        f"The move that went wrong was at {words.listed(map(words.short_place, cells), most=4)}."
    )
    keep = FollowUp("Keep later moves", APPLY_KEY, partial(_redo_and_remove, adviser, undos))
    why = FollowUp("Why?", WHY_KEY, partial(_explain, adviser, Game(game.puzzle, mistaken), None))
    buttons = (why, keep) if undos > 1 else (why,)
    highlights = dict.fromkeys(cells, Highlight.PROBLEM)
    adviser.view.reveal(cells[0])
    adviser.advise(Advice("Back on track", text, "undo", "good", highlights, buttons))


def _redo_and_remove(adviser: Adviser, redos: int) -> None:
    for _ in range(redos):
        adviser.game.redo()
    _find_wrong_marks(adviser, _remove)


# What's left


def list_problems(adviser: Adviser) -> None:
    adviser.stop()
    if problems := adviser.game.problems():
        _show_problem(adviser, problems, 0, "Not done yet")


def explain_any_clash(adviser: Adviser) -> None:
    """Put a clash into words, for a player who may not know how one is drawn."""
    if 1 in adviser.game.lighting.clashes:
        bulb = words.bulb_word(adviser.game.puzzle)
        text = (
            f"No {bulb} may shine on another, but the ones on a star do. Only a wall stops "
            "light.\n\nTake one of them away."
        )
        adviser.advise(Advice("A clash", text, "warning", "bad"))


def point_out_if_all_lit(adviser: Adviser) -> None:
    lighting = adviser.game.lighting
    if not lighting.dark_cell_count and not lighting.is_complete:
        _show_problem(adviser, adviser.game.problems(), 0, "All lit, but not done", is_unasked=True)


def _show_problem(
    adviser: Adviser, problems: list[Problem], index: int, title: str, *, is_unasked: bool = False
) -> None:
    problem, count = problems[index], len(problems)
    places = list(problem.cells)
    if places and problem.kind in ("row", "column"):
        row, column = places[0]
        places.append((row, TOTAL) if problem.kind == "row" else (TOTAL, column))
    show_next = partial(_show_problem, adviser, problems, (index + 1) % count, title)
    button = FollowUp(f"Next ({index + 1} of {count})", "i", show_next) if count > 1 else None
    if places and not is_unasked:
        adviser.view.reveal(places[0])
    elif adviser.view.camera.is_cropped:  # unasked, the board must not move under the pointer
        button = FollowUp("Show me", "i", partial(_show_problem, adviser, problems, index, title))
    highlights = dict.fromkeys(places, Highlight.PROBLEM)
    advice = Advice(title, problem.text, "warning", "bad", highlights, (button,) if button else ())
    adviser.advise(advice)
