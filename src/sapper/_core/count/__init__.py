"""Counts the layouts that fit a position, and samples them."""
