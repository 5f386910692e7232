"""Windows, views, delegates and dialogs."""
