"""Made-up names, up to the longest that Upcard takes."""

LONGEST = "Dowager Wilhelmina Montmorency Featherstonehaugh-Cholmondeley of Mevagissey Town"
_FIRST = "Bartholomew Ann Maximilian Christabel Jo Persephone Fitzgerald Demelza Jago Wenna"
_LAST = """Featherstonehaugh-Cholmondeley Li Trevanion-Polglase Vanderhoeven Oyelaran Nankivell
    Abercrombie-Smythe Rowe Papadopoulos Chenoweth Carne Kowalczyk-Brzezinski Tonkin Hocking Uren
    Penhaligon Rosevear Kitto Angove Jewell"""
PLAYERS = [LONGEST, *(f"{first} {last}" for last in _LAST.split() for first in _FIRST.split())]
