"""One file for each verb: its keys, what it does and how it reads.

A verb acts through a `Stage`, which the rules provide, and speaks through `Words`, which `text` provides.
So it knows nothing of questions, storage or languages, and one runner plays them all.
"""
