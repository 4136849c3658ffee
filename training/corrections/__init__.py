"""Fits the corrections of the look-ahead to the values that a deep search finds."""
