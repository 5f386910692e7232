"""The tab of one character."""
