import subprocess
import sys
import textwrap

import pytest

from pare import ir


@pytest.fixture
def context():
    with ir.Context() as context:
        yield context


@pytest.fixture
def module(request, context):
    """The `SOURCE` of the file of tests."""
    return ir.Module.parse(request.module.SOURCE, context=context)


@pytest.fixture
def run_python():
    """Runs code in a process of its own, and returns what it prints."""

    def run(code, **options):
        command = [sys.executable, "-c", textwrap.dedent(code)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run
