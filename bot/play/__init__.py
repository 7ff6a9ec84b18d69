"""One function for each thing that a player does: load, authorise, apply the rules, append."""
