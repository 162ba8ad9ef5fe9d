"""All that goes into a virtual tabletop or a browser. Internal to Pifia: use `pifia export`."""

__all__: list[str] = []
