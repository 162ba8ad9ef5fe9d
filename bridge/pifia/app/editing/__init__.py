"""The editor: what a pack holds, changing it, undoing that, and passing packs and tables around.

An edit is a *plan*, which a worker runs on the pack's file as it is at that moment: see `revising`.
"""
