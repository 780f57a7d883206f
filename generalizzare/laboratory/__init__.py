"""Il laboratorio: da una tabella a un verdetto."""
