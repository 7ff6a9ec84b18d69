"""Reminders and nudges: whom to send them to, when, and in what words."""
