"""The game systems. Each is a folder, and none imports another."""
