"""A loopback site for a fake: static files, and a websocket relay with a log that a new page replays."""

import json
import mimetypes
import threading
import time
from contextlib import suppress
from pathlib import Path

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.server import serve

FAKES = Path(__file__).parent


class Site:
    def __init__(self, files, log=(), *, prefix="", kinds=None):
        """Nothing is served outside `prefix`. `kinds` has the content types of `files`, by their endings."""
        self.files, self.log, self.prefix, self.kinds = files, list(log), prefix, kinds or {}
        self._pages = {}
        self._lock = threading.Lock()
        self._clock = int(time.time() * 1000)
        self._server = serve(self._attend, "127.0.0.1", 0, process_request=self._file, compression=None)
        self.url = f"http://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def tell(self, operation):
        with self._lock:
            self._clock += 1
            self.log.append(operation | {"time": self._clock})
            self._tell(self.log[-1])

    def _file(self, connection, request):
        path = request.path.partition("?")[0].lstrip("/")
        if path.startswith("socket/"):
            return None
        if not path.startswith(self.prefix):
            return connection.respond(204 if path == "favicon.ico" else 404, "")
        path = path.removeprefix(self.prefix)
        own = FAKES / path
        body = self.files.get(path) or (own.read_bytes() if own.is_file() else None)
        if body is None:
            return connection.respond(204 if path == "favicon.ico" else 404, "")
        kind = "text/javascript" if path.endswith("js") else mimetypes.guess_type(path)[0] or "text/html"
        given = self.kinds.get(Path(path).suffix) if path in self.files else None
        headers = Headers({"Content-Type": given or f"{kind}; charset=utf-8", "Connection": "close"})
        return Response(200, "OK", headers, body)

    def _attend(self, page):
        user = page.request.path.rpartition("/")[2]
        with self._lock:
            self._pages[page] = user
            page.send(json.dumps(self.log))
            self._tell({"op": "presence", "users": list(self._pages.values())})
        with suppress(ConnectionClosed):
            for frame in page:
                self.tell(json.loads(frame) | {"user": user})
        with self._lock:
            del self._pages[page]
            self._tell({"op": "presence", "users": list(self._pages.values())})

    def _tell(self, operation):
        for page in self._pages:
            with suppress(ConnectionClosed):
                page.send(json.dumps(operation))
