"""Services for seasons of club nights, pairs leagues and repeated nights."""
