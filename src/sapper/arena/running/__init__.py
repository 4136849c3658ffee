"""Plans a run, plays its games and keeps its checkpoint."""

from sapper.arena.running._files import Files
from sapper.arena.running._plan import Rule, plan
from sapper.arena.running._session import Callbacks, play_and_record

__all__ = ["Callbacks", "Files", "Rule", "plan", "play_and_record"]
