"""Reads puzzles from screenshots, photographs and PDFs. `reader` is the way in.

Only `result` can be imported without the `picture` extra.
"""
