"""One thin cog per feature: read the options, call play, show the result."""
