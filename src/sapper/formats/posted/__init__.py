"""Grids as people post and type them."""
