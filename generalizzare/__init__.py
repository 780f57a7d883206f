"""The tools around the book, each a folder behind the one command."""
