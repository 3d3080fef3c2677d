"""Saved games, results, drafts and settings."""
