"""A reply of the service as an HTTP response."""

import json

from starlette.responses import Response

from sapper._service import Reply


def response_for(reply: Reply) -> Response:
    # In ASCII, any text can be sent, even a message that quotes half of a character.
    text = json.dumps(reply.body, allow_nan=False, separators=(",", ":"))
    return Response(text, reply.status, media_type="application/json")
