"""The built-in players by name: see docs/players.md."""

from sapper._bridge import DEFAULT_PLAYER, PLAYER_PARTS, player_name

__all__ = ["DEFAULT_PLAYER", "PLAYERS", "player_name"]

PLAYERS = tuple(PLAYER_PARTS)
