"""Putting Pifia's files where another program will find them."""
