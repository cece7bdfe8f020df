"""Base forms and shared form fields."""
