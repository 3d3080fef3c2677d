"""Requests for new puzzles, and their way through the core's generator."""
