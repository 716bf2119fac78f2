"""Writing the certificate of a verdict, and submitting it to the checker."""
