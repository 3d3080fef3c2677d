"""What a game is made of: light, history, Check and Hint, and other help for a player."""
