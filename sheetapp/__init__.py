"""An offline character sheet for d20 games."""

__version__ = "1.0.0"
