import subprocess
import sys
import textwrap

import pytest


@pytest.fixture
def run_python():
    """Runs code in a process of its own, and returns what it prints."""

    def run(code, **options):
        command = [sys.executable, "-c", textwrap.dedent(code)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run
