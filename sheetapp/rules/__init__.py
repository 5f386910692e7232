"""What every game shares: characters, stats, questions, checks and encounters."""
