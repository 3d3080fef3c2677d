"""Actions that have both a button and keys."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lamplighter.frontends.desktop.ui.widgets import Action, Button, MenuItem
from lamplighter.frontends.scene.geometry import Box

_SPELT_OUT = {",": "Comma", ".": "Full stop"}  # too small to see


class Command(NamedTuple):
    """An action with its keys and its button, whose tip names the first key."""

    label: str
    icon: str
    keys: tuple[str, ...]
    action: Action
    tip: str = ""
    enabled: bool = True
    primary: bool = False
    name: str = ""

    @property
    def _key_name(self) -> str:
        return _SPELT_OUT.get(self.keys[0]) or self.keys[0].title()

    def button(self, box: Box, *, icon_only: bool = False, quiet: bool = False) -> Button:
        return Button(
            box,
            self.label,
            self.action,
            self.icon,
            primary=self.primary,
            icon_only=icon_only,
            quiet=quiet,
            name=self.name,
            enabled=self.enabled,
            tip=f"{self.tip or self.label} ({self._key_name})",
        )

    def menu_item(self, box: Box, *, has_detail: bool) -> MenuItem:
        return MenuItem(
            box,
            self.label,
            self.action,
            self.icon,
            self._key_name,
            self.tip if has_detail else "",
            name=self.name or self.label,
            enabled=self.enabled,
            tip="" if has_detail or not self.tip else f"{self.tip} ({self._key_name})",
        )


def button_row(
    box: Box, commands: Sequence[Command], gap: float, *, icon_only: bool = False
) -> Iterator[Button]:
    for place, command in zip(box.columns(len(commands), gap), commands, strict=True):
        yield command.button(place, icon_only=icon_only)


def keys_of(*rows: Iterable[Command]) -> dict[str, Action]:
    return {key: command.action for row in rows for command in row for key in command.keys}
