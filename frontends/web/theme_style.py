"""The window's colours and pictures, as the custom properties that the style sheets use."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict
from itertools import product
from typing import TypeVarTuple

from lamplighter.engine.interface.basics import CountState
from lamplighter.frontends.scene import mark_drawings as marks
from lamplighter.frontends.scene import spotlight
from lamplighter.frontends.scene.cell_appearance import WRONG, Appearance, Highlight
from lamplighter.frontends.scene.drawing import Drawing
from lamplighter.frontends.scene.floor_colours import border_colour, floor_colour
from lamplighter.frontends.scene.frame_signs import Sign
from lamplighter.frontends.scene.icons import ICON_UNITS, draw_icon
from lamplighter.frontends.scene.sign_drawings import UNPLACED_OPACITY, draw_sign
from lamplighter.frontends.scene.theme import BLACK, DARK, LIGHT, Theme
from lamplighter.frontends.web.svg_drawing import SvgDrawing, css_colour

Properties = Mapping[str, str]
_Rest = TypeVarTuple("_Rest")
_SIZE = 64  # pixels in a cell, for which the pictures are drawn
_SIGN_SIZE = 24  # less, so that their lines show on a phone
_HIGHLIGHTS = Highlight.TARGET, Highlight.PROBLEM
_ICONS = """
    back bulb check clock close copy fit forward help eraser minus nudge pause play plus redo search
    settings trial undo warning
""".split()  # noqa: SIM905


def theme_style(shades: Iterable[int]) -> str:
    """The rules for both themes, with those for courtyards of these shades."""
    light, dark = _pictures(LIGHT), _pictures(DARK)
    rules = [
        _rule(":root", {**light, "unplaced-opacity": f"{UNPLACED_OPACITY:.2f}"}),
        _rule("[data-theme=dark]", _changes(light, dark)),
        *(_rule(f"[data-icon={name}]", {"icon": _icon(name)}) for name in _ICONS),
        *(
            _rule(f".sign.{name}", {"sign": f"var(--{name}-sign)"})
            for name in (*Sign, *_HIGHLIGHTS)
        ),
    ]
    for name, theme in (("light", LIGHT), ("dark", DARK)):
        rules += _colour_rules(f"[data-theme={name}]", theme, sorted(shades))
    return "\n".join(rules)


def logo_url() -> str:
    marks.draw_logo(drawing := SvgDrawing())
    return drawing.url


def _colour_rules(root: str, theme: Theme, shades: Iterable[int]) -> Iterator[str]:
    yield _rule(root, _colours(theme))
    parts = {"": theme, ".inside": spotlight.inside(theme), ".outside": spotlight.outside(theme)}
    for part, lit_as in parts.items():
        if part:
            yield _rule(f"{root} {part}", _changes(_colours(theme), _colours(lit_as)))
        yield _rule(f"{root} .cell{part}", _courtyard_colours(lit_as, None))
        for shade in shades:
            yield _rule(f"{root} .cell{part}.shade-{shade}", _courtyard_colours(lit_as, shade))


def _colours(theme: Theme) -> Properties:
    colours = {name: value for name, value in asdict(theme).items() if isinstance(value, tuple)}
    return {name.replace("_", "-"): css_colour(colour) for name, colour in colours.items()}


def _courtyard_colours(theme: Theme, shade: int | None) -> Properties:
    """Its floor, and its border in the dark and in light: while it wants a lantern, and after."""
    colours = {}
    for name, state in (("open", CountState.UNDER), ("done", CountState.MET)):
        dark = Appearance(".", state, shade=shade)
        colours[f"{name}-floor"] = floor_colour(theme, dark)
        colours[f"{name}-border"] = border_colour(theme, dark)
        colours[f"{name}-lit-border"] = border_colour(theme, dark._replace(is_lit=True))
    return {name: css_colour(colour) for name, colour in colours.items()}


def _pictures(theme: Theme) -> Properties:
    pictures = {
        "cross-mark": _picture(marks.draw_cross, _SIZE, theme, False, False),
        "lit-cross-mark": _picture(marks.draw_cross, _SIZE, theme, False, True),
        "trial-cross-mark": _picture(marks.draw_cross, _SIZE, theme, True, False),
    }
    for lamp, is_lantern in (("bulb", False), ("lantern", True)):
        for kind in ("plain", "trial", "clashing"):
            style = is_lantern, kind == "trial", kind == "clashing"
            pictures[f"{kind}-{lamp}"] = _picture(marks.draw_lamp, _SIZE, theme, *style)
    for state in WRONG:
        pictures[f"{state}-badge"] = _picture(marks.draw_badge, theme, state)
    for state, is_lit in product(WRONG, (False, True)):
        name = f"{state}{'-lit' * is_lit}-hatching"
        pictures[name] = _picture(marks.draw_hatching, _SIZE, theme, state, is_lit)
    for highlight in _HIGHLIGHTS:
        pictures[f"{highlight}-sign"] = _picture(marks.draw_highlight, _SIZE, theme, highlight)
    for sign in Sign:
        pictures[f"{sign}-sign"] = _picture(draw_sign, _SIGN_SIZE, theme, sign, True)
    return pictures


def _picture(draw: Callable[[Drawing, *_Rest], None], *arguments: *_Rest) -> str:
    draw(drawing := SvgDrawing(), *arguments)
    return f'url("{drawing.url}")'


def _icon(name: str) -> str:
    draw_icon(drawing := SvgDrawing(ICON_UNITS), name, BLACK)
    return f'url("{drawing.url}")'


def _changes(before: Properties, after: Properties) -> Properties:
    return {name: value for name, value in after.items() if value != before[name]}


def _rule(selector: str, properties: Properties) -> str:
    return f"{selector}{{{';'.join(f'--{name}:{value}' for name, value in properties.items())}}}"
