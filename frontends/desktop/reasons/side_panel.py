"""The panel beside the board, whose card shows hints, checks and walkthrough steps."""

from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.reasons.advice import Advice, FollowUp
from lamplighter.frontends.desktop.reasons.frame_overlay import FrameOverlay
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.ui.text import LINE_HEIGHT, width_of
from lamplighter.frontends.desktop.ui.widget import Slot
from lamplighter.frontends.desktop.ui.widgets import Button, Icon, Label, Panel, Widgets
from lamplighter.frontends.scene.geometry import Box

GAP = 8
SIDE_WIDTH = 276
MAIN_BUTTON = "Main button"
"""The name of a card's last button, which so keeps the focus as one answer follows another."""
_TALLEST_SIDE = 640
_TEXT_SIZE = 17
_PADDING, _HEADING_HEIGHT, _BUTTON_HEIGHT = 16, 26, 38
_LINES_OF_A_FRAME = 6  # so that the card keeps still from one frame to the next
_COUNTER_HEIGHT, _CLOSE_SIDE = 16, 30
WIDE_STRIP = 900
"""A narrower strip has its words on lines of their own."""
_STRIP_TITLE_WIDTH, _STRIP_BUTTON_WIDTH, _STRIP_TEXT_SIZE = 180, 104, 16


def split(body: Box, tools_height: float) -> tuple[Box, Box, Box]:
    """Places for the board, the advice and the tools: beside it, or in a tall window below it."""
    if body.is_tall:
        side, board = body.cut_bottom(max(tools_height, 240), 18)
        tools, advice = side.cut_right(SIDE_WIDTH, 14)
        return board, advice, tools.cut_bottom(tools_height)[0]
    side, board = body.cut_right(SIDE_WIDTH, 8)
    tools, advice = side.centred(SIDE_WIDTH, _TALLEST_SIDE).cut_bottom(tools_height, 14)
    return board, advice, tools


def board(box: Box, view: BoardView, advice: Advice | None, overlays: Widgets = ()) -> Widgets:
    """The board, with the frame that the card speaks of or else with the player's overlays."""
    yield Slot(box, view)
    yield from [FrameOverlay(box, advice.reason, view)] if advice and advice.reason else overlays


def card_height(advice: Advice, box: Box, app: App) -> float:
    """What the card's words and buttons need, or all that the box has."""
    tall = box.inset(_PADDING)._replace(height=_TALLEST_SIDE)
    lines = len(app.canvas.fit(advice.text, tall, _TEXT_SIZE).lines)
    lines = max(lines, _LINES_OF_A_FRAME if advice.reason else 2 * bool(advice.buttons))
    words = lines * app.canvas.pixels(_TEXT_SIZE) * LINE_HEIGHT / app.canvas.scale + 4
    buttons = _BUTTON_HEIGHT + GAP if advice.buttons else 0
    counter = _COUNTER_HEIGHT if advice.reason else 0
    return min(box.height, 2 * _PADDING + _HEADING_HEIGHT + GAP + words + counter + buttons)


def advice_card(box: Box, advice: Advice, app: App, main_button: str = MAIN_BUTTON) -> Widgets:
    """The card, at the foot of the box. `main_button` is the name of its last button."""
    box = box.cut_bottom(card_height(advice, box, app))[0]
    heading, rest = box.inset(_PADDING).cut_top(_HEADING_HEIGHT, GAP)
    close, heading = heading.cut_right(_CLOSE_SIDE - 10 if advice.on_close else 0)
    yield Panel(box)
    yield from _heading(heading, advice, app)
    if advice.buttons:
        row, rest = rest.cut_bottom(_BUTTON_HEIGHT, GAP)
        yield from _buttons(row, advice, main_button)
    if advice.reason:
        counter, rest = rest.cut_bottom(_COUNTER_HEIGHT)
        yield Label(counter, _frame_number(advice), 13, app.theme.muted, align="right")
    if not app.canvas.fit(advice.text, rest, _TEXT_SIZE).is_whole:
        button, rest = rest.cut_bottom(32, 4)
        yield _read_it_all(button, advice, app)
    yield Label(rest, advice.text, _TEXT_SIZE, from_top=True)
    yield from _close_button(close._replace(width=_CLOSE_SIDE), advice)


def advice_strip(box: Box, advice: Advice, app: App) -> Widgets:
    """The card as a low strip, with its parts side by side, or in a narrow one on two lines."""
    inner, text = box.inset(14, 5), advice.text.replace("\n\n", " ")
    width = sum(max(_STRIP_BUTTON_WIDTH, _natural_width(button)) + GAP for button in advice.buttons)
    if box.width > WIDE_STRIP:
        heading, rest = inner.cut_left(_STRIP_TITLE_WIDTH, GAP)
        close, rest = rest.cut_right(_CLOSE_SIDE if advice.on_close else 0, 4)
        row, rest = rest.cut_right(width, GAP)
    else:
        heading, rest = inner.cut_top(_BUTTON_HEIGHT + 2)
        close, heading = heading.cut_right(_CLOSE_SIDE if advice.on_close else 0, 4)
        row, heading = heading.cut_right(width, GAP)
    yield Panel(box)
    yield from _heading(heading, advice, app)
    if advice.reason:
        counter, rest = rest.cut_right(58, 4)
        yield Label(counter, _frame_number(advice), 13, app.theme.muted, align="right")
    if advice.buttons:
        yield from _buttons(row.centred(width, _BUTTON_HEIGHT), advice, MAIN_BUTTON)
    if not app.canvas.fit(text, rest, _STRIP_TEXT_SIZE).is_whole:
        button, rest = rest.cut_right(_STRIP_BUTTON_WIDTH, GAP)
        yield _read_it_all(button.centred(button.width, _BUTTON_HEIGHT), advice, app)
    yield Label(rest, text, _STRIP_TEXT_SIZE)
    yield from _close_button(close.centred(_CLOSE_SIDE, _CLOSE_SIDE), advice)


def _heading(box: Box, advice: Advice, app: App) -> Widgets:
    theme = app.theme
    colour = {"plain": theme.warm, "good": theme.good, "bad": theme.bad}[advice.tone]
    icon, title = box.cut_left(22, 8)
    yield Icon(icon, advice.icon, colour)
    yield Label(title, advice.title, 18, colour, bold=True)


def _frame_number(advice: Advice) -> str:
    reason = advice.reason
    has_several = reason and len(reason.frames) > 1
    return f"{reason.position + 1} of {len(reason.frames)}" if reason and has_several else ""


def _natural_width(button: FollowUp) -> float:
    return width_of(button.label, 15, bold=True) + 24


def _buttons(row: Box, advice: Advice, main_button: str) -> Widgets:
    """The buttons, which share the row equally unless a label needs more."""
    buttons = advice.buttons
    room = row.width - GAP * (len(buttons) - 1)
    widths = [_natural_width(button) for button in buttons]
    if max(widths) * len(buttons) <= room:
        widths = [1] * len(buttons)
    for button, width in zip(buttons, widths, strict=True):
        place, row = row.cut_left(width * room / sum(widths), GAP)
        yield Button(
            place,
            button.label,
            button.action,
            primary=button.primary,
            name=main_button if button is buttons[-1] else button.label,
            tip=f"{button.tip or button.label} ({button.key.title()})",
            enabled=button.enabled,
        )


def _close_button(box: Box, advice: Advice) -> Widgets:
    if advice.on_close:
        yield Button(box, "Close", advice.on_close, "close", icon_only=True, quiet=True)


def _read_it_all(box: Box, advice: Advice, app: App) -> Button:
    return Button(box, "Read it all", lambda: Dialog(app, advice.title, advice.text).open())
