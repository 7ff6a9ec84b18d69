"""/recap."""
