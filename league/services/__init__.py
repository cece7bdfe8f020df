"""Every write: its checks, its transaction, its line of history and its new revision.

A service takes `by`, the name that history gives to whoever acted. It refuses by raising one of
`refusals.REFUSALS`, and has then stored nothing.
"""
