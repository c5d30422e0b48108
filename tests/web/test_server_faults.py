"""The server under bad frames and half-sent requests."""

import asyncio
import io
import json
import socket
import threading
import time

import pytest
import uvicorn
from PIL import Image
from starlette.testclient import TestClient
from websockets.sync.client import connect

import sudokulens
from sudokulens import Tracker
from sudokulens.web import live
from sudokulens.web.app import make_app
from sudokulens.web.connections import TimedConnection
from sudokulens.web.guard import Access
from sudokulens.web.service import Service
from sudokulens.web.workers import Workers
from tests.boards import PUZZLE, SOLUTION
from tests.films import frames

PAUSE = 1  # in seconds: the longest pause that the server of these tests allows
PATIENCE = 20 * PAUSE
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


def app_with(workers=None):
    return make_app(Access(), Service(sudokulens.Reader(), None), workers or Workers())


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@pytest.fixture(scope="module")
def clip():
    return [png(Image.fromarray(pixels)) for pixels in frames(4)]


def viewing(workers=None):
    return TestClient(app_with(workers)).websocket_connect("ws://localhost/api/live")


def ask(viewer, message):
    (viewer.send_text if isinstance(message, str) else viewer.send_bytes)(message)
    return viewer.receive_json()


def solution_after(viewer, clip):
    return [ask(viewer, frame) for frame in clip][-1]["grids"][0]["solution"]


def test_each_bad_message_gets_an_error_and_good_frames_are_answered(clip):
    bad_frames = [b"", b"junk", clip[0][:500], png(Image.new("1", (3000, 3000)))]
    with viewing() as viewer:
        for number, frame in enumerate(bad_frames):
            reply = ask(viewer, frame)
            assert (reply["frame"], bool(reply["error"]), reply["grids"]) == (number, True, [])
        assert "limit of 4 MB" in ask(viewer, clip[0] + bytes(live.LARGEST_FRAME))["error"]
        for text in ("", "Solve", '{"mode": "hint"}'):
            reply = ask(viewer, text)
            assert (reply["frame"], "solve, hint, check" in reply["error"]) == (None, True)
        assert solution_after(viewer, clip) == SOLUTION


def test_a_frame_that_crashes_the_tracker_gets_an_error(clip, monkeypatch, caplog):
    with viewing() as viewer:
        viewer.send_text("hint")
        with monkeypatch.context() as patch:
            patch.setattr(Tracker, "track", lambda *_: 1 / 0)
            assert "couldn't be read" in ask(viewer, clip[0])["error"]
        assert solution_after(viewer, clip) is None  # The mode is still `hint`.
    assert "ZeroDivisionError" in caplog.text


def test_a_tracker_that_overran_is_not_used_again(clip, monkeypatch):
    trackers = []

    def overrunning(tracker, _frame):
        trackers.append(tracker)
        raise TimeoutError

    monkeypatch.setattr(Tracker, "track", overrunning)
    with viewing() as viewer:
        assert all("too long" in ask(viewer, frame)["error"] for frame in clip[:2])
    assert trackers[0] is not trackers[1]


@pytest.fixture(scope="module")
def port():
    class Impatient(TimedConnection):
        longest_pause = PAUSE

    app = app_with()

    @app.get("/slow")
    async def slow():
        await asyncio.sleep(2.5 * PAUSE)

    config = uvicorn.Config(
        app, http=Impatient, ws="websockets-sansio", log_config=None, timeout_keep_alive=600
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield listener.getsockname()[1]
        server.should_exit = True
        thread.join()


@pytest.fixture
def client(port):
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
        yield connection


def post(length, host="localhost"):
    return (
        f"POST /api/solve HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {length}\r\n\r\n"
    ).encode()


def read_until_closed(client):
    """Raise TimeoutError if the server holds the connection."""
    return b"".join(iter(lambda: client.recv(65536), b""))


@pytest.mark.parametrize(
    ("sent", "answers"),
    [(b"", 0), (HEALTH[:30], 0), (post(90_000) + bytes(60_000), 0), (HEALTH + HEALTH[:30], 1)],
    ids=["nothing", "headers", "body", "second request"],
)
def test_a_half_sent_request_is_closed(client, sent, answers, caplog):
    client.sendall(sent)
    assert read_until_closed(client).count(b"HTTP/1.1 ") == answers
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize(
    "start",
    [HEALTH[:-2] + b"Long: ", post(9000), post(9000, "unknown.invalid")],
    ids=["headers", "body", "refused body"],
)
def test_a_trickle_is_closed(client, start):
    client.sendall(start)
    with pytest.raises(ConnectionError):
        for _ in range(10 * PATIENCE):
            client.sendall(b"a")
            time.sleep(0.1)


def test_a_slow_but_steady_upload_is_answered(client):
    body = json.dumps({"givens": PUZZLE}).encode().ljust(6000)
    client.sendall(post(len(body)))
    for start in range(0, len(body), 200):  # for three times the longest pause
        client.sendall(body[start : start + 200])
        time.sleep(PAUSE / 10)
    assert SOLUTION.encode() in read_until_closed(client)


def test_the_servers_own_work_is_not_timed(client):
    client.sendall(HEALTH.replace(b"healthz", b"slow"))
    assert client.recv(65536).startswith(b"HTTP/1.1 200")


def test_a_live_socket_outlasts_the_limit_on_requests(client):
    with connect("ws://localhost/api/live", sock=client) as viewer:
        time.sleep(2 * PAUSE)
        viewer.send(b"junk")
        assert json.loads(viewer.recv(PATIENCE))["frame"] == 0
