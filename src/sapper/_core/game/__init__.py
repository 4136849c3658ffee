"""The secret side of a game, the plain players, and the referee between them."""
