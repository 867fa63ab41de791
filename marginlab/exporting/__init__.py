"""What a user can take away from a page."""
