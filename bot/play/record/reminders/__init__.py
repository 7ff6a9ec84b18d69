"""Deciding whom to remind or nudge. bot/ui/record/reminders sends the messages."""
