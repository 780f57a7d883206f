"""Python in the page: which cells run there, and the runtime that runs them."""
