"""Making each page that Sphinx has written light and Italian."""
