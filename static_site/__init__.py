"""Builds the static site: see docs/site.md."""
