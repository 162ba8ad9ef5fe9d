"""Pifia's vocabulary: what a pack, an event and an effect are.

The JSON Schemas in `json/` are public. The modules are internal to Pifia.
"""

__all__ = ["__version__"]
__version__ = "0.1.0"
