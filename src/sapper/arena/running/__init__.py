"""Plans a run, plays its games and keeps its checkpoint."""
