import io
import logging
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from sayso.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test sees the developer's own library. The cache of models is shared, since filling it takes a minute."""
    monkeypatch.setenv("SAYSO_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("SAYSO_LIBRARY", raising=False)


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the benchmark data in ../shared/data")
    return folder


@pytest.fixture
def sayso(monkeypatch, capsys):
    """The command, run in this process so that the models are loaded once."""

    def run(*arguments, input="", **environment):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.setattr(sys, "argv", ["sayso", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode()), encoding="utf-8"))
            patch.setattr(logging.getLogger("sayso"), "handlers", [])
            for name, value in environment.items():
                patch.setenv(name, value)
            main()
        return subprocess.CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    return run
