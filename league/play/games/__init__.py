"""Games and matches: the scoring pad, paper cards, corrections, forfeits and disputes."""
