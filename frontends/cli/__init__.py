"""The headless batch mode."""
