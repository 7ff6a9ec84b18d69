"""For whoever hosts the bot: running it, the demo, backups and check-ups."""
