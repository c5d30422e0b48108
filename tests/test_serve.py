"""The command `serve`."""

import socket
import ssl

import httpx2
import pytest

from benchmarks.browsers import serving
from tests.commands import run


def test_it_listens_on_loopback(home):
    with serving(home) as (link, _):
        assert link.startswith("http://127.0.0.1:")
        assert httpx2.get(f"{link}healthz", trust_env=False).json() == {"status": "ok"}


def test_the_lan_has_https_and_a_token_that_last(home, capfd):
    tokens = []
    for _ in range(2):
        with serving(home, "--lan", "--host", "127.0.0.1", "--port", "0") as (link, _):
            trusting = ssl.create_default_context(cafile=home / "lan" / "authority.pem")
            with httpx2.Client(verify=trusting, trust_env=False, follow_redirects=True) as phone:
                address, token = link.split("?")
                assert (phone.get(address).status_code, phone.get(link).status_code) == (401, 200)
                assert "PRIVATE" not in phone.get(f"{address}sudokulens.crt").text
        tokens.append(token)
    assert tokens[0] == tokens[1]
    assert "will warn" in capfd.readouterr().err


def test_a_public_server_takes_its_port_from_the_environment(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(home, "--public", PORT=str(port)) as (link, _):
        assert link == f"http://127.0.0.1:{port}/"
        assert httpx2.get(f"{link}app.json", trust_env=False).json()["learns"] is False


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, "--port" in result.stderr) == (2, True)


@pytest.mark.parametrize("options", [["--lan", "--public"], ["--host", "0.0.0.0"]])
def test_wrong_calls(options):
    assert run("serve", *options).exit_code == 2
