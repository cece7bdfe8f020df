"""Outgoing email: the queue, delivery with retries, and unsubscribing."""
