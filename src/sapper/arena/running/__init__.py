"""Plans a run, plays its games and keeps its checkpoint."""

from sapper.arena.running._files import Files
from sapper.arena.running._limits import Limits
from sapper.arena.running._one_game import play_one
from sapper.arena.running._plan import Rule, each_set, outsider, plan
from sapper.arena.running._session import Callbacks, play_and_record

__all__ = [
    "Callbacks",
    "Files",
    "Limits",
    "Rule",
    "each_set",
    "outsider",
    "plan",
    "play_and_record",
    "play_one",
]
