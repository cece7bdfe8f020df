"""The organiser's console and seating pages."""
