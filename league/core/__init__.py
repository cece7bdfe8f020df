"""What every feature builds on: transactions, history and undo, jobs, the cache and errors."""
