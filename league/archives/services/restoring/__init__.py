"""Keep access and privacy as they were last decided when a backup is restored.

`snapshot.take` reads what the live database knows, and `apply.bring_forward` applies that to the
restored one. `access` says who can get in, so that the two can be compared. All three work on the
default database, which `replace` points at each in turn.
"""
