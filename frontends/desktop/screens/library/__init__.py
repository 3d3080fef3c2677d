"""The library of collections, a puzzle's saved games, and the statistics."""
