"""Seasons of club nights, weekly pairs leagues, and repeating last week's night."""
