"""Runs heavy work in child processes."""
