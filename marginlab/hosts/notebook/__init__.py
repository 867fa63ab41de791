"""The lab in a notebook's cell, as an anywidget. Its requests go to the notebook's kernel."""
