from sapper.arena.uci import MyAI  # noqa: F401
