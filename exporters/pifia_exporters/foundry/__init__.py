"""Foundry VTT: RollTables, the reference journal entry and the module."""
