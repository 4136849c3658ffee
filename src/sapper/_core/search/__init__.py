"""Chooses a guess: look-ahead, the learned correction and the endgame search."""
