"""The quick counting and writing of many rows."""

from lamplighter.engine.core.table import Table, count_lines

__all__ = ["Table", "count_lines"]
