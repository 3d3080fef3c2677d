"""Patterns of walls, drawn in a style. What a seed gives depends on every roll."""
