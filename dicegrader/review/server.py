"""Serving the desk to its owner's browser, and to nobody else."""

from __future__ import annotations

import io
import logging
import secrets
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import flask
from pydantic import ValidationError
from waitress.server import create_server
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from dicegrader.model.errors import DicegraderError
from dicegrader.report.terminal import upload_lines
from dicegrader.review.desk import Desk
from dicegrader.review.opening import Ticket, open_in_browser
from dicegrader.review.requests import Refusal, Request
from dicegrader.text.display import printable

_LOOPBACK = "127.0.0.1"
_MAX_REQUEST_BYTES = 2**20
_OPEN_THE_ADDRESS = "Open the address that `dicegrader review` printed."
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def serve(folder: Path, tell: Callable[[str], object]) -> None:
    # In the address and not in a cookie, which a browser would also send to other users' servers on this machine.
    write_key, read_key, ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24), Ticket()
    desk = Desk(folder, tell)
    desk.page(read_key)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listener = socket.create_server((_LOOPBACK, 0))
    application = _application(desk, write_key, read_key, ticket)
    server = create_server(application, sockets=[listener], max_request_body_size=_MAX_REQUEST_BYTES)
    site = f"http://{_LOOPBACK}:{listener.getsockname()[1]}"
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    print(f"Reviewing {printable(str(folder))} at {site}/?key={write_key}")
    print("Keep that address to yourself. Those that you copy from the browser are read-only.")
    for line in upload_lines(desk.uploads, folder):
        print(printable(line))
    print("Each decision is saved at once. Ctrl-C stops.", flush=True)
    threading.Thread(target=open_in_browser, args=[f"{site}/open/{ticket.code}"], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _application(desk: Desk, write_key: str, read_key: str, ticket: Ticket) -> flask.Flask:
    application = flask.Flask(__name__, static_folder=None)
    # Against a site that points its own name at this machine.
    application.config["TRUSTED_HOSTS"] = [_LOOPBACK, "localhost"]

    @application.before_request
    def admit_only_those_with_a_key() -> None:
        request = flask.request

        def has(name: str, key: str) -> bool:
            return secrets.compare_digest(ascii(request.args.get(name, "")), ascii(key))

        may_read = request.method == "GET" and (has("read", read_key) or request.endpoint == "redeem")
        if not (has("key", write_key) or may_read) or request.origin not in (None, request.host_url.removesuffix("/")):
            flask.abort(403, _OPEN_THE_ADDRESS)

    @application.after_request
    def close_to_other_sites(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        return response

    @application.get("/open/<code>")
    def redeem(code: str) -> Response:
        if not ticket.admits(code, int(flask.request.environ["REMOTE_PORT"])):
            flask.abort(403, _OPEN_THE_ADDRESS)
        return flask.redirect(f"/?key={write_key}", 303)

    @application.get("/")
    def page() -> bytes:
        return desk.page(read_key)

    @application.get('/<any("gradebook.csv", "feedback.zip", "grades.csv"):name>')
    def report(name: str) -> flask.Response:
        return flask.send_file(io.BytesIO(desk.report(name)), as_attachment=True, download_name=name)

    @application.post("/")
    def decide() -> dict[str, object]:
        return {"saved": True, **desk.decide(Request.model_validate(flask.request.get_json()))._asdict()}

    @application.errorhandler(DicegraderError)
    @application.errorhandler(HTTPException)
    @application.errorhandler(OSError)
    @application.errorhandler(ValidationError)
    def explain(error: Exception) -> tuple[flask.Response, int]:
        status, message = 400, str(error)
        if isinstance(error, HTTPException):
            status, message = error.code or 500, error.description or ""
        elif not isinstance(error, ValueError):
            status = 500
        message = printable(message[:1].upper() + message[1:], keep="\n")
        if flask.request.method != "POST":
            return flask.Response(message, mimetype="text/plain"), status
        where = {"field": error.field, "question": error.question} if isinstance(error, Refusal) else {}
        return flask.jsonify(message=message, **where), status

    return application
