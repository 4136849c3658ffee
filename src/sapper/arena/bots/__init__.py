"""Loads an outside bot, and talks to it in a process of its own."""
