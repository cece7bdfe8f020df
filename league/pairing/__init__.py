"""Who sits where: draws, movements, brackets and fixture lists. It does not use Django.

Entrants are plain integers here: nothing in this package knows a name, a database or the clock.
A draw depends on its arguments and its seed alone, so it can always be made again.
"""
