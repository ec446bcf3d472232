"""Runs a command in a forked process, in which something goes wrong at a chosen step."""

import io
import multiprocessing
import os
import resource
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import torch

from lifelog.cli._main import main

_UNDISTURBED, _CRASHED = 100, 101


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk():
    """From here on, the system refuses every write to a file."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def at_lasting_changes(step):
    """Just before each rename, deletion and commit."""

    def audit(event, arguments):
        if event == "os.rename" or (event == "os.remove" and os.path.lexists(arguments[0])):
            step()

    def connect(*arguments, **options):
        def trace(statement):
            if statement == "COMMIT":
                is_lasting = database.total_changes > changes[0]
                changes[0] = database.total_changes
            else:
                is_lasting = not database.in_transaction and statement.startswith(("INSERT", "UPDATE", "DEL", "VAC"))
            if is_lasting:
                step()

        database, changes = plain_connect(*arguments, **options), [0]
        database.set_trace_callback(trace)
        return database

    plain_connect, sqlite3.connect = sqlite3.connect, connect
    sys.addaudithook(audit)


def at_reads_of(folder):
    def watch(step):
        def audit(event, arguments):
            if event in ("open", "os.scandir") and str(arguments[0]).startswith(str(Path(folder).absolute())):
                step()

        sys.addaudithook(audit)

    return watch


def is_disturbed(arguments, fault, number, watch=at_lasting_changes):
    """False once the command has fewer steps than `number`. It may fail, but never with a traceback."""

    def run():
        def step():
            steps.append(None)
            if len(steps) == number:
                fault()

        steps = []
        torch.set_num_threads(1)  # The parent's threads do not exist here.
        sys.argv, sys.stdout, sys.stderr = ["lifelog", *map(str, arguments)], io.StringIO(), io.StringIO()
        watch(step)
        try:
            main()
        except SystemExit:
            os._exit(_UNDISTURBED if len(steps) < number else 0)
        finally:
            os._exit(_CRASHED)

    process = multiprocessing.get_context("fork").Process(target=run, daemon=True)
    process.start()
    process.join(120)
    assert process.exitcode in (0, _UNDISTURBED, -signal.SIGKILL if fault is kill else 0), f"at step {number}"
    return process.exitcode != _UNDISTURBED


_WITHOUT_NETWORK = """
import os, sys

def audit(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os.write(2, f"It reached for the network: {event} {arguments}".encode())
        os._exit(99)

sys.addaudithook(audit)
from lifelog.cli._main import main
main()
"""


def without_network(*arguments, stdin="", **environment):
    """Runs a command in a new process, which is stopped before any thread of it can connect. Gives its output."""
    command = [sys.executable, "-c", _WITHOUT_NETWORK, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout
