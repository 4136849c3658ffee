"""Replay files: those of the competitive programs, and our own. See docs/replays.md."""
