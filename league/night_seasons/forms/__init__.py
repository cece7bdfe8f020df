"""Forms for seasons of club nights and for pairs leagues."""
