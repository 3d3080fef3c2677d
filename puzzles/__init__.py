"""Puzzle file formats and the bundled puzzles."""
