"""The tab of one party."""
