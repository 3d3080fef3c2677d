"""What is drawn below a board and to its right: scroll bars, and the names of lines."""

from collections.abc import Collection

from pygame import Rect, Surface

from lamplighter.engine.puzzle import Cell
from lamplighter.frontends.desktop.board.camera import Camera
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.canvas import Canvas, rounded
from lamplighter.frontends.desktop.ui.theme import Theme


def draw_scroll_bars(surface: Surface, camera: Camera, theme: Theme) -> None:
    window, whole, rim = camera.window, camera.whole, camera.rim
    left = window.left + (window.left - whole.left) * window.width // whole.width
    top = window.top + (window.top - whole.top) * window.height // whole.height
    if whole.width > window.width:
        bar = Rect(left, window.bottom + 1, window.width**2 // whole.width, rim - 2)
        rounded(surface, bar, theme.accent, rim)
    if whole.height > window.height:
        bar = Rect(window.right + 1, top, rim - 2, window.height**2 // whole.height)
        rounded(surface, bar, theme.accent, rim)


def ruler_strips(camera: Camera, viewport: Rect) -> list[Rect]:
    window = camera.window
    return [
        Rect(window.right, viewport.top, viewport.right - window.right, viewport.height),
        Rect(viewport.left, window.bottom, viewport.width, viewport.bottom - window.bottom),
    ]


def draw_names(canvas: Canvas, camera: Camera, places: Collection[Cell]) -> None:
    """Name the rows and columns of these places, leaving out any that would collide."""
    window, gap = camera.window, camera.rim + canvas.pixels(2)
    for axis, in_view in enumerate(camera.lines_in(window)):
        last = Rect(0, 0, 0, 0)
        for line in sorted({place[axis] for place in places}.intersection(in_view)):
            image = text.rendered(f"{'rc'[axis]}{line + 1}", canvas.pixels(13), canvas.theme.focus)
            x, y = camera.rect_of((line, line)).center
            rect = image.get_rect(midtop=(x, window.bottom + gap))
            if axis == 0:
                rect.midleft = window.right + gap, y
            if not rect.colliderect(last) and window.collidepoint(
                (x, window.top) if axis else (window.left, y)
            ):
                canvas.surface.blit(image, rect)
                last = rect.inflate(gap, 0)
