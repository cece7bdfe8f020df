"""Text handling: comparing and redacting names, mentions, and the wording of history."""
