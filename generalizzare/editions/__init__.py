"""The book on paper and on an e-reader, and the kit for teachers."""
