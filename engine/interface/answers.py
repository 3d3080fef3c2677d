"""What judging other people's answers needs, beside `verify`."""

from lamplighter.engine.limits import Limits
from lamplighter.engine.play.answers import partial_credit, rows_of

__all__ = ["Limits", "partial_credit", "rows_of"]
