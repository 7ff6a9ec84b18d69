"""The cards and options of V20."""
