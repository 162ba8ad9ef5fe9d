"""Pifia in a browser: a shell round `pifia.app` that runs on Pyodide, in a web worker.

The Python here runs the bridge's own sessions on an ordinary data folder, which is in memory. The JavaScript
in `scripts` keeps that folder in IndexedDB, and holds every message back until what came before it is stored.
`building` gathers both, with the runtime, as static files. A page reaches it all through `client/engine.mjs`.
"""
