"""Sheets to pages."""
