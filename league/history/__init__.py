"""History as data: the actions, the names that they mention, and the sentences made of both.

Nothing here knows the database. `services.history` writes lines, and `queries.history` reads them.
"""
