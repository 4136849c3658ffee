"""Chooses a guess: look-ahead, the learned value and the endgame search."""
