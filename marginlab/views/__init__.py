"""From a scene to a picture. Each page has a folder, and `pages.py` lists them."""
