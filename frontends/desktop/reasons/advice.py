"""What the card beside the board says, and what the board shows along with it."""

from typing import Literal, NamedTuple

from lamplighter.engine.interface.explaining import Role
from lamplighter.frontends.desktop.reasons.reason import Reason
from lamplighter.frontends.desktop.ui.widgets import Action
from lamplighter.frontends.scene.cell_appearance import Highlights

Tone = Literal["plain", "good", "bad"]

_STYLES: dict[Role, tuple[str, Tone]] = {
    Role.OBSERVE: ("search", "plain"),
    Role.SUPPOSE: ("trial", "plain"),
    Role.FOLLOW: ("trial", "plain"),
    Role.BREAK: ("warning", "bad"),
    Role.CONCLUDE: ("check", "good"),
}


class FollowUp(NamedTuple):
    """A button that follows from an answer."""

    label: str
    key: str
    action: Action
    enabled: bool = True
    primary: bool = False
    tip: str = ""


class Advice(NamedTuple):
    title: str
    text: str
    icon: str = "bulb"
    tone: Tone = "plain"
    highlights: Highlights | None = None
    buttons: tuple[FollowUp, ...] = ()
    reason: Reason | None = None
    """With one, the board shows its frame in place of the game."""
    on_close: Action | None = None
    """With one, the card has a button that closes it."""


def advice_of(reason: Reason, *buttons: FollowUp, footnote: str = "") -> Advice:
    """The card for the frame that is showing."""
    text = f"{reason.frame.text}\n\n{footnote}".strip()
    return Advice(reason.title, text, *_STYLES[reason.frame.role], None, buttons, reason)
