"""The plumbing between Discord and the game. It knows no feature."""
