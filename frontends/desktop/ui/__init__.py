"""A small toolkit: boxes, themes, drawing, widgets. It knows nothing of puzzles."""
