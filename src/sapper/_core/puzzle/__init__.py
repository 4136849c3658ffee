"""Pencil puzzles, and the search for layouts that they and very wide positions need."""
