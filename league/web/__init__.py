"""The pages. A view fetches, authorises, calls a service or a query, and renders."""
