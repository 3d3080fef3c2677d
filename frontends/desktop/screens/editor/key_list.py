"""The screen that lists the editor's keys."""

from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.widgets import Action, Label, Panel, Widgets
from lamplighter.frontends.scene.geometry import Box

_COLUMNS: tuple[dict[str, tuple[tuple[str, str], ...]], ...] = (
    {
        "On the board": (
            ("Arrows", "Move, also onto the totals"),
            ("Space, Enter", "Use the tool, as a click does"),
            ("Shift+Space", "The reverse, as a right click"),
            ("Shift+arrows", "Drag with the tool"),
            ("0 to 9", "A wall’s number, total or count"),
            ("#, X", "A blank wall"),
            ("Delete", "Erase, or hide a total"),
            ("+, -, Ctrl+0", "Zoom in, out and to fit"),
        ),
        "Tools": (
            ("W, N, C", "Walls, numbers, courtyards"),
            ("Shift+C", "Start a new courtyard"),
            ("T", "Fill in or hide all totals"),
            ("Shift+N, Shift+A", "Number the walls, or try again"),
            ("M", "The next symmetry"),
            ("Alt+arrows", "Move the bottom or right edge"),
            ("Alt+Shift+arrows", "Move the top or left edge"),
            ("Ctrl+Delete", "Empty the board"),
        ),
    },
    {
        "The verdict": (
            ("D, F, H", "Doubts, forced marks, shares"),
            ("A", "Add clues until it is unique"),
            ("S, O", "Show the solution, or its order"),
            ("R, Shift+R", "Show spare clues, remove them"),
            ("G", "Go to the next highlight"),
            ("K", "Keep searching"),
        ),
        "The draft": (
            ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
            ("P", "Play-test, until Esc"),
            ("F2", "Title and author"),
            ("Ctrl+S", "Save to a text file"),
            ("Ctrl+Shift+S", "Save under another name"),
            ("Ctrl+P", "Publish as a web page"),
            ("Ctrl+C, Ctrl+V", "Copy a link, paste a puzzle"),
            ("Ctrl+O, Ctrl+N", "List drafts, start a new one"),
            ("Tab, B", "Next control, back to the board"),
        ),
    },
)
_LINES = 18


class KeyListScreen(Screen):
    def build(self, area: Box) -> Widgets:
        top, body = self.page(area)
        yield from self.header(top, "The editor’s keys")
        for box, sections in zip(body.columns(2, 14), _COLUMNS, strict=True):
            yield Panel(box)
            lines = iter(box.inset(20, 14).rows(_LINES))
            for heading, entries in sections.items():
                yield Label(next(lines), heading, 16, self.theme.warm, bold=True)
                for keys, meaning in entries:
                    left, right = next(lines).cut_left(122, 6)
                    yield Label(left, keys, 14, bold=True)
                    yield Label(right, meaning, 14, self.theme.muted)

    def shortcuts(self) -> dict[str, Action]:
        return dict.fromkeys(("f1", "?"), self.go_back)
