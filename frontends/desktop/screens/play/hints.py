"""Help with the next step: a nudge, a hint, and the reason for a hint."""

from functools import partial

from lamplighter.engine import Cell, Game, HintResult, HintStatus, Mark, words
from lamplighter.engine.interface.coaching import Nudge, find_nudge, frames_of_hint
from lamplighter.engine.interface.explaining import TECHNIQUES, Frame
from lamplighter.frontends.desktop.player.attempt import Help
from lamplighter.frontends.desktop.reasons.advice import Advice, FollowUp, advice_of
from lamplighter.frontends.desktop.reasons.reason import Reason, with_marks
from lamplighter.frontends.desktop.screens.play import checks
from lamplighter.frontends.desktop.screens.play.adviser import APPLY_KEY, WHY_KEY, Adviser
from lamplighter.frontends.desktop.ui.keys import ACTIVATE
from lamplighter.frontends.desktop.ui.widgets import Action
from lamplighter.frontends.scene.cell_appearance import Highlight

NUDGE_KEY, HINT_KEY = "g", "h"


def nudge(adviser: Adviser) -> None:
    """Begin a nudge, or give the next stage of the one that is showing."""
    buttons = adviser.advice.buttons if adviser.advice else ()
    if onward := next((button for button in buttons if button.key == NUDGE_KEY), None):
        onward.action()
    else:
        game = adviser.game
        adviser.ask(lambda cancel: find_nudge(game, cancel=cancel), partial(_show_where, adviser))


def page_keys(advice: Advice) -> dict[str, Action]:
    """The keys that turn the frames of a reason, whichever command began it."""
    if not advice.reason:
        return {}
    onward = next(button for button in advice.buttons if button.key in (NUDGE_KEY, WHY_KEY))
    back = advice.buttons[0].action if advice.reason.position else lambda: None
    return {
        **dict.fromkeys(("right", NUDGE_KEY, WHY_KEY), onward.action),
        "left": back,
        **dict.fromkeys(ACTIVATE, advice.buttons[-1].action),
    }


def place_hint(adviser: Adviser) -> None:
    if not adviser.is_hinting:
        game, show = adviser.game, partial(_show_hint, adviser)
        adviser.ask(lambda cancel: game.hint(cancel=cancel), show, outlasts_moves=True)


def _name_of(code: str) -> str:
    return TECHNIQUES[code].name if code in TECHNIQUES else "Search"


def _show_where(adviser: Adviser, found: Nudge | HintResult) -> None:
    if isinstance(found, HintResult):
        _show_refusal(adviser, found, "No nudge")
        return
    adviser.count_help(Help.NUDGE, found.technique)
    more = FollowUp("Which technique?", NUDGE_KEY, partial(_show_technique, adviser, found))
    _show_stage(adviser, "Nudge", found.where, more)


def _show_technique(adviser: Adviser, found: Nudge) -> None:
    name = _name_of(found.technique)
    board = Game(found.board)
    reason = Reason(name, found.frames, board, board)
    play = partial(adviser.play, reason, NUDGE_KEY, _conclusion(adviser, reason))
    _show_stage(adviser, name, found.question, FollowUp("Show the reason", NUDGE_KEY, play))


def _conclusion(adviser: Adviser, reason: Reason) -> Advice:
    """The card that stays after a nudge, and outlines the cells that it settled."""
    marks, parts = reason.frames[-1].marks, []
    for kind in (Mark.BULB, Mark.CROSS):
        if cells := [words.short_place(mark[:2]) for mark in marks if mark[2] is kind]:
            noun = words.mark_word(adviser.game.puzzle, kind)
            subject = f"a {noun} goes at{' each of' * (len(cells) > 1)}"
            parts.append(f"{subject} {words.listed(cells, most=4)}")
    apply = FollowUp("Apply", APPLY_KEY, partial(adviser.place, marks), primary=True)
    highlights = {mark[:2]: Highlight.TARGET for mark in marks}
    text = words.sentence(", and ".join(parts))
    return Advice(reason.title, text, "check", "good", highlights, (apply,))


def _show_stage(adviser: Adviser, title: str, frame: Frame, more: FollowUp) -> None:
    adviser.advise(advice_of(Reason(title, (frame,), adviser.game, adviser.game), more))


def _show_hint(adviser: Adviser, hint: HintResult) -> None:
    if hint.row is None or hint.column is None:
        _show_refusal(adviser, hint, "No hint")
        return
    cell = hint.row, hint.column
    why = FollowUp("Why?", WHY_KEY, partial(_explain_hint, adviser, hint, cell))
    adviser.record_technique(hint.technique)
    adviser.view.reveal(cell)
    another = FollowUp("Another hint", HINT_KEY, partial(place_hint, adviser))
    highlights = {cell: Highlight.TARGET}
    adviser.advise(Advice("Hint", hint.text, highlights=highlights, buttons=(another, why)))


def _show_refusal(adviser: Adviser, refusal: HintResult, title: str) -> None:
    if refusal.status is HintStatus.MISTAKE:
        checks.check(adviser)  # which also tells a mistake from a puzzle that has no solution
    elif refusal.status is HintStatus.WAIT:
        adviser.app.notify(refusal.text)
    else:
        adviser.advise(Advice(title, refusal.text, "clock"))


def _explain_hint(adviser: Adviser, hint: HintResult, cell: Cell) -> None:
    def play(frames: tuple[Frame, ...]) -> None:
        name = _name_of(hint.technique or "")
        adviser.play(Reason(name, frames, before, adviser.game), WHY_KEY, card)

    card = adviser.advice
    before = with_marks(adviser.game, [(*cell, Mark.UNDECIDED)])
    adviser.ask(lambda cancel: frames_of_hint(before, hint, cancel=cancel), play)
