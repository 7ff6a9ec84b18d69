"""Sending reminders and nudges."""
