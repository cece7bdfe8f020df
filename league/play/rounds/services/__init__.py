"""Writes to rounds: drawing, releasing, reseating and rescheduling them."""
