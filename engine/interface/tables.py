"""The quick writing of many rows."""

from lamplighter.engine.core.table import Table

__all__ = ["Table"]
