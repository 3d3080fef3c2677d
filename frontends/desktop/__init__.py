"""The pygame desktop game."""
