"""What is gathered from the written pages: the search, definitions, questions."""
