import json
import re
import socket
import subprocess
import sys

import httpx

SAYSO = [sys.executable, "-m", "sayso"]


def refusal(*arguments):
    done = subprocess.run([*SAYSO, "serve", *arguments], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


def test_it_serves_on_loopback_and_answers_every_row_when_it_is_stopped(library, monkeypatch):
    monkeypatch.setenv("SAYSO_TOKEN", "a-long-secret")
    command = [*SAYSO, "serve", "--port", "0", "--library", library.location]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                row = {"claim": "Marta Oyelaran built Quellin Harbour."}
                assert client.get("/health").json()["status"] == "ok"
                assert client.post("/v1/check", json=row).status_code == 401
                report = client.post("/v1/check", json=row, headers={"authorization": "Bearer a-long-secret"}).json()
                assert report["verdict"] == "SUPPORTS"

                client.headers["authorization"] = "Bearer a-long-secret"
                with client.stream("POST", "/v1/batch", json=[row] * 1000) as response:
                    server.terminate()
                    results = [json.loads(line) for line in response.iter_lines()]
                assert len(results) == 1000
                assert "The server is stopping" in results[-1]["error"]
                server.wait(60)
        finally:
            server.kill()
        assert "Traceback" not in server.stderr.read()


def test_any_address_but_loopback_needs_a_token(monkeypatch):
    monkeypatch.delenv("SAYSO_TOKEN", raising=False)
    assert "SAYSO_TOKEN" in refusal("--host", "0.0.0.0", "--port", "0")


def test_a_port_in_use_is_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal("--port", str(taken.getsockname()[1]))


def test_a_named_library_must_exist(tmp_path):
    assert "There is no library" in refusal("--port", "0", "--library", str(tmp_path / "none"))
