"""Boards, proofs and tables as a terminal shows them."""
