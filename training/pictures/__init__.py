"""Draws boards in made-up skins, and trains the network that reads screenshots on them."""
