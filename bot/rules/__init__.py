"""The rules of the game. Pure: dice come in as faces, or from a roller that is passed in."""
