"""From a source to puzzles: containers, text, telling the format, and typed grids."""
