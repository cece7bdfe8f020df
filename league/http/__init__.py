"""Shared web code: middleware, access checks, idempotency, rate limits, forms and the API base."""
