"""Dialogs. Each is imported when first needed."""
