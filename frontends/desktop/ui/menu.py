"""A list of commands on a panel: down a column, or across a low strip."""

import math
from collections.abc import Sequence
from dataclasses import replace

from lamplighter.frontends.desktop.ui.command import Command
from lamplighter.frontends.desktop.ui.widgets import Panel, Widgets
from lamplighter.frontends.scene.geometry import Box

_PADDING = 6
_ROW_HEIGHT, _DETAILED_ROW_HEIGHT = 38, 52
_NARROWEST_ITEM, _WIDEST_ITEM = 180, 260


def menu_column(box: Box, commands: Sequence[Command], *, has_details: bool) -> Widgets:
    """The menu at the top of the box. With details, each tip is written beneath its label."""
    height = len(commands) * (_DETAILED_ROW_HEIGHT if has_details else _ROW_HEIGHT) + 2 * _PADDING
    panel = box.cut_top(min(box.height, height))[0]
    yield Panel(panel)
    for place, command in zip(panel.inset(_PADDING).rows(len(commands)), commands, strict=True):
        yield command.menu_item(place, has_detail=has_details)


def menu_strip(box: Box, commands: Sequence[Command], *, has_details: bool) -> Widgets:
    """The menu at the right of the box, in as few rows as fit."""
    rows = math.ceil(len(commands) / max(1, (box.width - 2 * _PADDING) // _NARROWEST_ITEM))
    columns = math.ceil(len(commands) / rows)
    panel = box.cut_right(min(box.width, columns * _WIDEST_ITEM))[0]
    yield Panel(panel)
    for place, command in zip(panel.inset(_PADDING).grid(rows, columns), commands, strict=False):
        item = command.menu_item(place, has_detail=has_details and place.height >= 44)
        # Side by side, a key's name would seem to belong to the next item.
        yield replace(item, key_name="", tip=command.button(place).tip)
