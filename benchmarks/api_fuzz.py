"""schemathesis against the OpenAPI document of a server that this starts on loopback, with a passing library.

python benchmarks/api_fuzz.py [--examples 100] [--seed 0]

The exit status is schemathesis's: 1 on a server error, or on an answer that the document does not describe.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from server_load import serving

from sayso import Library

_CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--examples", type=int, default=100, help="For each route.")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        Library(Path(work, "library")).close()
        with serving(Path(work, "library")) as (url, _):
            command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
            command += ["--checks", ",".join(_CHECKS), "--request-timeout", "120", "--continue-on-failure"]
            command += ["--max-examples", str(options.examples), "--seed", str(options.seed)]
            sys.exit(subprocess.run(command, cwd=work).returncode)


if __name__ == "__main__":
    main()
