"""The ways in: the command line and the desktop game. Not a public API."""
