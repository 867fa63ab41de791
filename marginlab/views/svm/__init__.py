"""The SVM page, and what the other pages with an SVM share with it."""
