"""What can be shown: marks on the plane, blocks in a tab, and words."""
