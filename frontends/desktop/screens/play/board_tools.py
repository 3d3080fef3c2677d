"""What fills the free room beside a board: the cells left, zoom, and what a click places."""

from lamplighter.engine import Game, words
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.reasons.side_panel import GAP, SIDE_WIDTH
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.ui.canvas import Align
from lamplighter.frontends.desktop.ui.command import Command, button_row
from lamplighter.frontends.desktop.ui.widgets import Choice, Label, Widgets
from lamplighter.frontends.scene.geometry import Box

_ROW_HEIGHT = 40
# The count changes at most moves, so it stands clear of all that would be repainted with it.
_STATUS_WIDTH, _STATUS_HEIGHT, _STATUS_GAP = 170, 22, 12


class BoardTools:
    """Zoom shows for a cropped board. Either control stays on show once it has been used."""

    def __init__(self, app: App, game: Game, view: BoardView) -> None:
        self._app, self._game, self._view = app, game, view
        self._has_chosen = False

    def switch_command(self) -> Command:
        is_on = self._app.settings.click_places_crosses
        icon = "ticked" if is_on else "unticked"
        return Command("Click for crosses", icon, ("v",), lambda: self._choose(not is_on))

    def build_strip(self, room: Box) -> Widgets:
        tools, status = room.cut_bottom(_ROW_HEIGHT)[0].cut_right(2 * SIDE_WIDTH + GAP)
        yield self._status(status.cut_left(_STATUS_WIDTH)[0], "left")
        yield from self._controls(*tools.columns(2, GAP))

    def build_column(self, room: Box) -> Widgets:
        if room.height > 3 * _ROW_HEIGHT:
            status, tools = room.cut_bottom(_STATUS_HEIGHT, _STATUS_GAP)
            yield self._status(status.cut_right(_STATUS_WIDTH)[0], "right")
            yield from self._controls(*tools.cut_bottom(2 * _ROW_HEIGHT + GAP)[0].rows(2, GAP))

    def _choose(self, places_crosses: bool) -> None:
        self._has_chosen = True
        self._app.change_settings(click_places_crosses=places_crosses)

    def _status(self, box: Box, align: Align) -> Label:
        dark = words.quantity(
            self._game.lighting.dark_cell_count, words.cell_word(self._game.puzzle)
        )
        return Label(box, f"{dark} to light".capitalize(), 15, self._app.theme.muted, align=align)

    def _controls(self, first: Box, last: Box) -> Widgets:
        places_crosses = self._app.settings.click_places_crosses
        camera = self._view.camera
        if shows_zoom := camera.is_cropped or camera.has_been_zoomed:
            yield from button_row(last, self._view.zoom_commands(), GAP, icon_only=True)
        if self._has_chosen or places_crosses:
            marks = {False: f"{words.bulb_word(self._game.puzzle).title()}s", True: "Crosses"}
            box, tip = first if shows_zoom else last, "What a click places (V)"
            yield Choice(box, "A click places", marks, places_crosses, self._choose, tip=tip)
