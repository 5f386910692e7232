"""Dice expressions, rolling and exact distributions."""
