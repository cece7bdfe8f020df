"""What all API views share: tokens, access checks, serializers, errors and the schema."""
