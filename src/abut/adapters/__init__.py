"""Bridges to game libraries: import `abut.adapters.pygame` or `abut.adapters.arcade`."""

__all__: list[str] = []
