"""Serving the desk to its owner's browser, and to nobody else."""

from __future__ import annotations

import logging
import secrets
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import flask
from pydantic import ValidationError
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from dicegrader.model.errors import DicegraderError
from dicegrader.review.desk import Desk, Request
from dicegrader.text.display import printable

_LOOPBACK = "127.0.0.1"
_MAX_REQUEST_BYTES = 2**20
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def serve(folder: Path, tell: Callable[[str], object]) -> None:
    desk = Desk(folder, tell)
    desk.page()
    # In the address and not in a cookie, which a browser would also send to other users' servers on this machine.
    secret = secrets.token_urlsafe(24)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listener = socket.create_server((_LOOPBACK, 0))
    server = create_server(_application(desk, secret), sockets=[listener], max_request_body_size=_MAX_REQUEST_BYTES)
    address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/?key={secret}"
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # Other users can read a browser's command line, so it is given a file that only we can read.
    with (
        tempfile.TemporaryDirectory(prefix="open-", dir=desk.out.state.absolute()) as private,
        suppress(KeyboardInterrupt),
    ):
        way_in = Path(private, "review.html")
        way_in.write_text(
            f'<!DOCTYPE html><meta http-equiv="refresh" content="0;url={address}"><a href="{address}">Review</a>'
        )
        print(f"Reviewing {printable(str(folder))} at {address}")
        print("Each decision is saved at once. Keep the address to yourself. Ctrl-C stops.", flush=True)
        threading.Thread(target=webbrowser.open, args=[way_in.as_uri()], daemon=True).start()
        server.run()


def _application(desk: Desk, secret: str) -> flask.Flask:
    application = flask.Flask(__name__, static_folder=None)
    # Against a site that points its own name at this machine.
    application.config["TRUSTED_HOSTS"] = [_LOOPBACK, "localhost"]

    @application.before_request
    def admit_only_the_owner() -> None:
        request = flask.request
        has_secret = secrets.compare_digest(ascii(request.args.get("key", "")), ascii(secret))
        if not has_secret or request.origin not in (None, request.host_url.removesuffix("/")):
            flask.abort(403, "Open the address that `dicegrader review` printed.")

    @application.after_request
    def close_to_other_sites(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        return response

    @application.get("/")
    def page() -> bytes:
        return desk.page()

    @application.post("/")
    def decide() -> tuple[str, int]:
        desk.decide(Request.model_validate(flask.request.get_json()))
        return "", 204

    @application.errorhandler(DicegraderError)
    @application.errorhandler(HTTPException)
    @application.errorhandler(OSError)
    @application.errorhandler(ValidationError)
    def explain(error: Exception) -> flask.Response:
        status, message = 400, str(error)
        if isinstance(error, HTTPException):
            status, message = error.code or 500, error.description or ""
        elif not isinstance(error, ValueError):
            status = 500
        return flask.Response(printable(message[:1].upper() + message[1:], keep="\n"), status, mimetype="text/plain")

    return application
