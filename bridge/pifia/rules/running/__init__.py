"""The one runner, which plays the steps of rows, actions and conditions.

An event becomes a `Case` and a list of tasks. `runner` works through them, and each may lead to more. A task
that lacks a fact waits and raises a question, and the answer works through the same tasks again, passing
over those that are done. From the bottom up:

- `facts`, `rolls` and `attempt`: what one pass over a case knows, has thrown and is waiting for.
- `view` and `guards`: what one step can read. `stage` adds what it can do, for the verbs.
- `footprints`: which later steps must wait for one that is waiting.
- `tasks` and `runner`.
"""
