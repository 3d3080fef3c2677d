"""Grids as people type them, in any notation."""
