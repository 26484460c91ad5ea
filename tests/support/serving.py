"""A real `mkdocs serve`."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen


@contextmanager
def mkdocs_serve(config_file):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    arguments = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-f", config_file, "-a", address]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield f"http://{address}/"
        finally:
            server.terminate()
        assert "Traceback" not in server.stderr.read()


def eventually_shows(url, text):
    for _ in range(300):
        with suppress(OSError), urlopen(url, timeout=30) as reply:
            if text in reply.read().decode():
                return True
        time.sleep(0.1)
    return False
