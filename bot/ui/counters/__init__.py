"""What players see of counters."""
