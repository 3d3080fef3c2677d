"""Drawing a board, and finding places on it."""
