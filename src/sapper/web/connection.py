"""A connection that is closed if a request takes too long to arrive. Uvicorn sets no such limit."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from sapper._service import Refusal, limits
from sapper.web.responses import response_for


class TimedConnection(H11Protocol):
    _timer: asyncio.TimerHandle | None = None

    def handle_events(self) -> None:
        super().handle_events()
        state = self.conn.their_state
        in_headers = state is h11.IDLE and self.conn.trailing_data[0]
        if not in_headers and state is not h11.SEND_BODY:
            self._stop_timer()
        elif self._timer is None:
            self._timer = self.loop.call_later(limits.SECONDS, self._give_up)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _give_up(self) -> None:
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):  # Not yet answered.
            message = f"the request did not arrive whole within {limits.SECONDS} seconds"
            response = response_for(Refusal(408, "Timeout", message).reply)
            headers = [*response.raw_headers, (b"connection", b"close")]
            head = h11.Response(status_code=408, reason=b"Request Timeout", headers=headers)
            self.transport.write(self.conn.send(head))
            self.transport.write(self.conn.send(h11.Data(data=bytes(response.body))))
        self.transport.close()
