"""Plays and records the games that the strongest player learns from."""
