"""Rebuilds the weights of the player `best` from self-play: `python3 run.py train`."""
