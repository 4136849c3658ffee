"""The one way in: a route's name and a request's body go in, and a reply comes out."""

from collections.abc import Callable
from urllib.parse import parse_qsl

from sapper._base import brief, watcher
from sapper._service import (
    dailies,
    file_routes,
    game_routes,
    limits,
    position_routes,
    practice_routes,
    puzzle_routes,
    requests,
    topology_routes,
)
from sapper._service.refusals import Json, Refusal, Reply, reply_to

# A route's parameters are the keys of its request.
_ROUTES: dict[str, Callable[..., Json]] = {
    "about": game_routes.about,
    "play": game_routes.play,
    "count": game_routes.count,
    "review": game_routes.review,
    "analyze": position_routes.analyze,
    "assume": position_routes.assume,
    "advise": position_routes.advise,
    "rank": position_routes.rank,
    "chance": position_routes.chance,
    "hint": position_routes.hint,
    "explain": position_routes.explain,
    "shape": topology_routes.shape,
    "grids": topology_routes.grids,
    "lessons": practice_routes.lessons,
    "drill": practice_routes.drill,
    "attempt": practice_routes.attempt,
    "study": practice_routes.study,
    "summary": practice_routes.summary,
    "puzzle": puzzle_routes.puzzle,
    "puzzle-play": puzzle_routes.play,
    "puzzle-check": puzzle_routes.check,
    "puzzle-hint": puzzle_routes.hint,
    "daily": dailies.daily,
    "read": file_routes.read,
    "write": file_routes.write,
    "link": file_routes.link,
}
_QUICK = ("about", "count", "link", "assume", "shape", "grids", "puzzle-play", "daily")
METHODS = {route: "GET" if route == "about" else "POST" for route in _ROUTES}


def answer(route: str, body: bytes = b"") -> Reply:
    """The reply to a request, be it a result or a failure.

    The body of `read` is the file itself, so options go with its name: `read?format=NAME`.

    The work is done in the calling thread. To stop it, call this within `sapper.watched`, with a
    watcher that raises a `Refusal`.
    """
    try:
        return Reply(200, _result(route, body))
    except Exception as error:
        return reply_to(error)


def is_quick(route: str, body: bytes) -> bool:
    """Whether a request needs no search, and so should not wait behind those that do."""
    if route != "play":
        return route in _QUICK
    try:
        # Only a glance, for the caller may be unable to wait. `answer` checks the request.
        request = requests.parse(body)
        game = request["game"]
        if game.get("board"):
            return True
        may_search = game.get("generator") == "no-guess" or game.get("bbbv")
        return not (game.get("position") or (may_search and request["moves"]))
    except (Refusal, LookupError, TypeError, AttributeError):
        return True


def _result(route: str, body: bytes) -> Json:
    route, _, query = route.partition("?")
    if route not in _ROUTES:
        raise Refusal(404, "NotFound", f"there is no route {brief(route)}")
    if on_progress := watcher():  # The request may have waited until nobody wants it.
        on_progress(0.0)
    limits.check_bytes(body)
    function = _ROUTES[route]
    if METHODS[route] == "GET":
        return function()
    if route == "read":
        options = dict(parse_qsl(query))
        return function(body, options.get("format"), options.get("symbols"))
    return function(**requests.arguments_for(function, requests.parse(body)))
