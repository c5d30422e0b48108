"""The routes and their guard, in this process."""

import asyncio
import io
import json
import threading
import time

import pytest
import schemathesis
from hypothesis import HealthCheck, assume, settings
from PIL import Image
from schemathesis.specs.openapi.checks import negative_data_rejection, positive_data_acceptance
from starlette.exceptions import HTTPException
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

import sudokulens
from sudokulens.solvers import interrupts
from sudokulens.web.app import make_app
from sudokulens.web.guard import LOOPBACK, Access
from sudokulens.web.service import Service
from sudokulens.web.workers import Workers
from tests.boards import EXAMPLE, PUZZLE, SOLUTION, page, printed
from tests.films import frames
from tests.hands import ENTRIES, handwritten
from tests.puzzle.test_saved_forms import placed, workbook
from tests.solvers.test_sukaku import MARKS, SUKAKU
from tests.web.positions import at_a_chain

READER = sudokulens.Reader()
WRONG = ".8" + "." * 79
LIVE = "ws://localhost/api/live"


def client_of(profile="default", workers=None, **access):
    app = make_app(Access(**access), Service(READER, profile), workers or Workers())
    return TestClient(app, "https://localhost")


@pytest.fixture
def client():
    return client_of()


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def upload(client, route, content, **fields):
    return client.post(f"/api/{route}", files={"file": ("<b>a.png", content)}, data=fields)


def test_a_picture_is_read_as_the_library_reads_it(client):
    answer = upload(client, "read", EXAMPLE.read_bytes()).json()
    [grid] = answer["grids"]
    assert (answer["source"], answer["error"], len(grid["axes"])) == ("<b>a.png", None, 81)
    assert grid.items() >= sudokulens.read(EXAMPLE)[0].to_dict().items()


def test_a_long_list_and_a_workbook_are_read(client):
    book = workbook(placed(PUZZLE, 2, 2), {(row, 1): PUZZLE for row in range(1, 1000)})
    for content in (f"{PUZZLE},{SOLUTION}\n" * 1000, book):
        grids = upload(client, "read", content).json()["grids"]
        assert [grid["givens"] for grid in grids] == [PUZZLE] * 1000


def test_a_pdf_is_read_and_shown_a_page_at_a_time(client):
    cover = Image.new("RGB", (300, 300), "white")
    book = encoded(cover, "PDF", save_all=True, append_images=[printed()])
    assert upload(client, "read", book).json()["grids"] == []
    second = upload(client, "read", book, page=2).json()
    assert (second["page"], second["pages"], second["grids"][0]["givens"]) == (2, 2, PUZZLE)
    shown = upload(client, "picture", book, page=2)
    assert (shown.headers["x-pages"], sudokulens.read(shown.content)[0].givens) == ("2", PUZZLE)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (2, 3, 0, 1), (3, 2, 1, 0)])
def test_rough_corners_in_any_order_choose_a_grid(client, order):
    corners = [[130, 145], [598, 131], [585, 600], [146, 583]]
    picture = encoded(page((700, 700), (printed(), (100, 100))))
    answer = upload(client, "read", picture, corners=json.dumps([corners[n] for n in order]))
    assert answer.json()["grids"][0]["solution"] == SOLUTION


def test_the_routes_of_a_board(client):
    def grid(route, **fields):
        return client.post(f"/api/{route}", json={"givens": PUZZLE} | fields).json()["grids"][0]

    assert grid("solve")["solution"] == SOLUTION
    assert (grid("check", entries=WRONG)["mistakes"], grid("check")["solution"]) == (["r1c2"], None)
    assert grid("hint")["hint"]["placements"] == []
    assert grid("hint", level=3)["hint"]["placements"] == [["r1c9", "4"]]
    assert grid("explain") == sudokulens.explain(PUZZLE).to_dict()
    assert grid("explain", diagrams=True)["steps"][0]["diagram"].startswith("<svg")
    link = client.post("/api/export", json={"givens": PUZZLE, "format": "sudokupad"}).json()["text"]
    assert sudokulens.solve(link).solution == SOLUTION


def test_a_hint_takes_questions_and_has_diagrams_only_in_full(client):
    def grid(**fields):
        return client.post("/api/hint", json={"givens": PUZZLE} | fields).json()["grids"][0]

    for asked in ({"level": 0}, {"cell": "r5c6"}, {"why_not": "r1c2=8"}, {"candidates": True}):
        assert grid(**asked) == sudokulens.hint(PUZZLE, **asked).to_dict()
    assert "diagram" not in grid(level=2, diagrams=True)["steps"][0]
    [chain] = grid(**at_a_chain(), level=3, diagrams=True)["steps"]
    pictures = [stage.get("diagram", chain["diagram"]) for stage in chain["stages"]]
    assert len(set(pictures)) > 2


def test_a_sukakus_answer_goes_to_no_other_board(client):
    def solution(board):
        return client.post("/api/solve", json=board).json()["grids"][0]["solution"]

    [grid] = upload(client, "read", SUKAKU.encode()).json()["grids"]
    assert solution(grid) == solution({"givens": grid["givens"], "clue_marks": MARKS}) == SOLUTION
    assert solution({"givens": grid["givens"], "marks": MARKS}) is None


def test_a_technique_has_its_lesson_by_any_name(client):
    lesson = client.post("/api/technique", json={"name": "x wing"}).json()
    assert (lesson["name"], lesson["example"]["technique"]) == ("X-Wing", "X-Wing")
    assert lesson["example"]["diagram"].startswith("<svg")


@pytest.mark.parametrize(
    ("route", "request_", "status", "cause"),
    [
        ("solve", {"json": {"givens": PUZZLE[1:]}}, 422, "has 80"),
        ("solve", {"json": {}}, 422, "givens"),
        ("solve", {"content": b"{", "headers": {"content-type": "application/json"}}, 422, "body"),
        ("solve", {"json": {"givens": "." * 200_000}}, 413, "too long"),
        ("hint", {"json": {"givens": PUZZLE, "level": 4}}, 422, "level"),
        ("hint", {"json": {"givens": PUZZLE, "cell": "r0c1"}}, 422, "r0c1"),
        ("hint", {"json": {"givens": PUZZLE, "why_not": "r1c2=X"}}, 422, "Say which"),
        (
            "hint",
            {"json": {"givens": PUZZLE, "cell": "r1c2", "why_not": "r1c2=8"}},
            422,
            "at a time",
        ),
        ("technique", {"json": {"name": "Y-Fish"}}, 422, "not a technique"),
        ("export", {"json": {"givens": PUZZLE, "format": "doc"}}, 422, "one of"),
        ("read", {"files": {"file": b"\x00\x01\xff" * 99}}, 422, "not a picture"),
        ("read", {"files": {"file": b"a shopping list"}}, 422, "no puzzle"),
        ("read", {"files": {"file": b"1" * 200_001}}, 422, "the limit is 200 kB"),
        ("read", {"files": {"file": f"{PUZZLE}\n" * 1001}}, 422, "more than 1,000 puzzles"),
        ("read", {"files": {"file": b"%PDF-1.4"}}, 422, "PDF"),
        ("read", {"files": {"file": encoded(Image.new("1", (9000, 9000)))}}, 422, "64 megapixels"),
        *[
            (
                "read",
                {"files": {"file": encoded(printed())}, "data": {"corners": bad}},
                422,
                "corners",
            )
            for bad in (
                "[",
                "[[0,0]]",
                "[[0,0],[99,99],[99,0],[0,99]]",
                "[[0,0],[NaN,0],[9,9],[0,9]]",
            )
        ],
        ("nothing", {}, 404, "Not Found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_a_sentence(client, route, request_, status, cause):
    response = client.post(f"/api/{route}", **request_)
    assert (response.status_code, response.json()["grids"]) == (status, [])
    assert cause in response.json()["error"]


@pytest.mark.parametrize("states_its_length", [True, False])
def test_a_huge_upload_is_refused_before_it_is_all_read(client, states_its_length):
    headers = [(b"host", b"localhost"), (b"content-type", b"multipart/form-data; boundary=b")]
    headers += [(b"content-length", b"200000000")] * states_its_length
    opening = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    taken, sent = [], []

    async def receive():
        taken.append(1)
        body = bytes(1_000_000) if len(taken) > 1 else opening
        return {"type": "http.request", "body": body, "more_body": len(taken) < 200}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/api/read", "query_string": b""}
    asyncio.run(client.app(scope | {"headers": headers}, receive, send))
    assert (sent[0]["status"], len(taken)) == (413, 0 if states_its_length else 52)


@pytest.mark.parametrize(
    "headers",
    [{"host": "other.test"}, {"host": "localhost.other.test:80"}, {"origin": "https://other.test"},
     {"origin": "null"}, {"origin": "https://localhost:9"}],
)  # fmt: skip
def test_another_sites_host_or_origin_is_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/solve", json={"givens": PUZZLE}, headers=headers).status_code == 403
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(LIVE, headers=headers):
        pass


def test_only_health_answers_without_the_token():
    client = client_of(hosts=LOOPBACK, token="secret")
    assert client.get("/healthz").status_code == 200
    for path in ("/", "/?token=secre", "/?token=é", "/js/main.js", "/openapi.json", "/nothing"):
        assert client.get(path).status_code == 401
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(LIVE):
        pass
    assert client.get("/app.json", headers={"authorization": "Bearer secret"}).status_code == 200
    assert str(client.get("/?token=secret").url) == "https://localhost/"
    assert client.post("/api/solve", json={"givens": PUZZLE}).status_code == 200


def test_a_public_server_limits_each_client_and_learns_nothing(home):
    client = client_of(profile=None, is_public=True)
    assert upload(client, "learn", EXAMPLE.read_bytes(), fix="r1c1=7").status_code == 403
    assert (client.get("/app.json").json()["learns"], list(home.iterdir())) == (False, [])
    statuses = [client.post("/api/solve", json={"givens": PUZZLE}).status_code for _ in range(90)]
    assert (set(statuses[:59]), set(statuses)) == ({200}, {200, 429})
    assert client.get("/", headers={"host": "sudoku.test"}).status_code == 200
    other = TestClient(client.app, client=("2001:db8::1", 1))
    assert other.post("/api/solve", json={"givens": PUZZLE}).status_code == 200


def test_a_lesson_is_used_at_once(client):
    sevens = [f"r{n // 9 + 1}c{n % 9 + 1}=7e" for n, entry in enumerate(ENTRIES) if entry == "7"]
    picture = encoded(handwritten(1))
    assert upload(client, "read", picture).json()["grids"][0]["entries"] != ENTRIES
    assert upload(client, "learn", picture, fix=sevens).json()["cells"] == len(sevens)
    assert upload(client, "read", picture).json()["grids"][0]["entries"] == ENTRIES


def test_a_full_queue_refuses_and_then_recovers():
    workers, gate = Workers(waiting=1), threading.Event()

    async def flood():
        tasks = [asyncio.create_task(workers.do(gate.wait)) for _ in range(12)]
        await asyncio.sleep(0)
        gate.set()
        return await asyncio.gather(*tasks, return_exceptions=True), await workers.do(gate.wait)

    results, later = asyncio.run(flood())
    assert (results[1], results[-1].status_code, later) == (True, 503, True)


def test_work_past_its_budget_is_stopped():
    stopped = threading.Event()

    def endless():
        try:
            while True:
                interrupts.poll()
                time.sleep(0.01)
        finally:
            stopped.set()

    with pytest.raises(HTTPException, match="too long"):
        asyncio.run(Workers(seconds=0.05).do(endless))
    assert stopped.wait(30)


def test_the_live_view_tracks_and_survives_a_bad_frame(client):
    with client.websocket_connect(LIVE) as socket:

        def reply(content):
            socket.send_bytes(content)
            return socket.receive_json()

        replies = [reply(encoded(Image.fromarray(pixels))) for pixels in frames(4)]
        assert (replies[-1]["frame"], replies[-1]["grids"][0]["solution"]) == (3, SOLUTION)
        assert "not a picture" in reply(b"junk")["error"]
        socket.send_text("hint")
        assert reply(encoded(Image.fromarray(frames(4)[-1])))["grids"][0]["solution"] is None
        socket.send_text("hint 0")
        assert reply(encoded(Image.fromarray(frames(4)[-1])))["message"] == "Look at the 4s."


def test_the_live_view_passes_over_stale_frames(client):
    frame, answered = encoded(printed()), [-1]
    with client.websocket_connect(LIVE) as socket:
        for _ in range(40):
            socket.send_bytes(frame)
        while answered[-1] < 39:
            answered.append(socket.receive_json()["frame"])
    assert len(answered) < 35


_ANY_HOST = Access(("testserver", *LOOPBACK))
schema = schemathesis.openapi.from_asgi(
    "/openapi.json", make_app(_ANY_HOST, Service(READER, "default"), Workers())
)


@schema.parametrize()
@settings(max_examples=20, suppress_health_check=list(HealthCheck))
def test_the_schema_holds(case):
    # No schema can say which strings are boards, so some that it allows are rightly refused.
    excluded = [positive_data_acceptance]
    if case.path == "/api/make" and isinstance(case.body, dict):
        assume(case.body.get("size") not in (8, 12, 16))  # These may take the whole time limit.
    response = case.call()
    # A form sends a number as text, which is valid. A long list may be refused for its bytes first.
    if case.media_type == "multipart/form-data" or response.status_code == 413:
        excluded.append(negative_data_rejection)
    case.validate_response(response, excluded_checks=excluded)


@pytest.mark.parametrize("route", ["check", "hint"])
@pytest.mark.parametrize(
    "doubt",
    [
        {"confidence": [1, 0.95] + [1] * 79},
        {"uncertain": ["r1c2"]},
        {"status": "uncertain", "reason": "r1c1 is hard to read."},
    ],
)
def test_a_grids_doubt_comes_back_with_it(client, route, doubt):
    board = {"givens": PUZZLE, "entries": ".8" + "." * 79}
    assert client.post(f"/api/{route}", json=board).json()["grids"][0]["mistakes"] == ["r1c2"]
    assert client.post(f"/api/{route}", json=board | doubt).json()["grids"][0]["mistakes"] == []


def test_marks_that_may_be_misread_are_not_blamed(client):
    empty = [f"r{n // 9 + 1}c{n % 9 + 1}" for n, clue in enumerate(PUZZLE) if clue == "."]
    board = {"givens": PUZZLE, "marks": dict.fromkeys(empty, "123456789") | {"r1c2": "58"}}
    assert client.post("/api/hint", json=board).json()["grids"][0]["mistakes"] == ["r1c2"]
    [grid] = client.post("/api/hint", json=board | {"unsure_marks": ["r1c2"]}).json()["grids"]
    assert (grid["mistakes"], bool(grid["hint"])) == ([], True)


def test_a_browser_without_the_token_gets_a_page_and_a_program_gets_json():
    client = client_of(token="secret")
    page_reply, plain = client.get("/", headers={"Accept": "text/html"}), client.get("/")
    assert (page_reply.status_code, plain.status_code) == (401, 401)
    assert page_reply.headers["content-type"].startswith("text/html")
    assert plain.json()["error"] in page_reply.text
