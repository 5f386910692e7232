"""Controls that know nothing of characters or parties."""
