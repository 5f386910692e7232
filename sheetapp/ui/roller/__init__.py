"""The panel that rolls checks and dice."""
