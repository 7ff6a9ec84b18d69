"""SQLite, the log and the upgrades. It names no feature's records."""
