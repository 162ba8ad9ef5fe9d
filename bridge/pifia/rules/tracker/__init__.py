"""A physical table, whose tokens Pifia itself owns. Like the other rules, these functions are pure.

An event there goes through `playing.prepare`, the ordinary rules, and `applying.apply`.
"""
