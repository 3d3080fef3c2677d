"""The player's preferences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from lamplighter.engine import Style, Variant

CHOICES: dict[str, Mapping[Any, str]] = {
    "theme": {"dark": "Dark", "dim": "Dim", "light": "Light", "plain": "Plain"},
    "interface_size": {0.85: "Small", 1: "Medium", 1.25: "Large", 1.6: "Largest"},
    "click_places_crosses": {False: "Bulbs", True: "Crosses"},
    "controls": {"variant": "By variant", "cycle": "Cycle", "toggle": "Toggle"},
    "live_errors": {True: "Live", False: "On request"},
    "crosses_met_counts": {False: "By hand", True: "Automatic"},
    "shows_beams": {True: "On", False: "Off"},
    "shows_clock": {True: "Shown", False: "Hidden"},
    "animates": {True: "On", False: "Off"},
}
"""The values of each setting that the player chooses, with their labels."""


@dataclass(frozen=True)
class Settings:
    theme: str = "dark"
    interface_size: float = 1
    """How many times their usual size text and buttons are, as far as the window has room."""
    click_places_crosses: bool = False
    """Whether a click toggles a cross, and a right click or a hold a bulb."""
    controls: str = "variant"
    live_errors: bool = True
    crosses_met_counts: bool = False
    shows_beams: bool = True
    shows_clock: bool = True
    animates: bool = True
    window: Sequence[int] | None = None
    recipe: Any = None
    """The last recipe for a new puzzle. Its screen checks it."""
    style: str | None = Style.MIXED
    """The pattern of walls in new puzzles; None for scattered ones."""

    def uses_toggle(self, variant: Variant) -> bool:
        """Whether a click places and removes a bulb, instead of cycling through the marks."""
        is_by_variant = self.controls == "variant"
        return variant is Variant.REGIONAL if is_by_variant else self.controls == "toggle"

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        """The stored settings, with the default for any value that makes no sense."""
        chosen = {
            name: stored[name]
            for name, values in CHOICES.items()
            if stored.get(name) in list(values)
        }
        if stored.get("style", Style.MIXED) in (None, *Style):
            chosen["style"] = stored.get("style", Style.MIXED)
        match stored.get("window"):
            case [int(), int()] as size:
                chosen["window"] = size
        return cls(**chosen, recipe=stored.get("recipe"))
