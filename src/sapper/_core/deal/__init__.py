"""Deals boards, repairs them until they need no guess, and grades them."""
