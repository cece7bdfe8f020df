"""Accounts: signing in, passwords, one-time links, invitations, members' roles and API tokens."""
