"""How puzzles, games and results show themselves: as text for `print`, and as SVG in a notebook.

It lies in the core because the core's `SolveResult` shows itself too. It does no input or output.
"""
