"""Pifia's vocabulary: what a pack, an event and an effect are.

The JSON Schemas in `json/` are public, and so are the models of the protocol: see docs/python.md.
"""

__all__ = ["__version__"]
__version__ = "0.1.0"
