"""What every game has, whichever system it plays. Each feature is a folder."""
