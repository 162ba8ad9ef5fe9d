"""The real `pifia serve`, as a child process."""

import os
import re
import subprocess
import sys
from itertools import count
from urllib.parse import quote

from tests.support.wire import SECRET


class Process:
    def __init__(self, data):
        self.data = data
        self.port = 0
        self.child = None
        self.seeds = count(1)

    def start(self, *args, secret=SECRET, **options):
        """A restart keeps the port, as a GM's would. Dice repeat from run to run, but not after a restart."""
        environment = {**os.environ, "PIFIA_SECRET": secret} if secret else None
        flags = ["--port", self.port, "--data", self.data, "--seed", next(self.seeds), *args]
        self.child = subprocess.Popen(
            [sys.executable, "-m", "pifia", "serve", "--no-browser", *map(str, flags)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",  # A process that is stopped may have printed half a character.
            env=environment,
            **options,
        )
        line = self.child.stdout.readline()
        found = re.search(r"ws://127\.0\.0\.1:(\d+)", line)
        assert found, line + self.child.stderr.read()
        self.port = int(found[1])
        return self

    def new_tab(self, pages, **options):
        """Each is in a browser of its own."""
        return pages.context(**options).new_page()

    def console_address(self, secret):
        return f"http://127.0.0.1:{self.port}/#secret={quote(secret)}"

    def crash(self, console):
        """Kills it, sees that the console says so, and starts it again."""
        self.kill()
        console.shows("Pifia is not running")
        self.start()

    def read_until(self, text):
        while text not in (line := self.child.stdout.readline()):
            assert line, f"the bridge ended without printing {text}"
        return line

    def kill(self):
        self.child.kill()
        return self.child.communicate()

    def close(self):
        if self.child and not self.child.stdout.closed:
            self.kill()
