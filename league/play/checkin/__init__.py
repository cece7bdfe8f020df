"""Sign-ups, the waiting list, check-in at the door, and an event's notice and poster."""
