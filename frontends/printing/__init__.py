"""Boards on paper and as pictures. Nothing here needs a display."""
