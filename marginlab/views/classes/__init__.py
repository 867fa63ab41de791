"""The page of more than two classes."""
