"""What teaches a player: proofs in sentences, hints, and reviews of games."""

from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
