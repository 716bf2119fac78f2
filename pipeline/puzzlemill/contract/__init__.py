"""How the product declares what it takes and gives: settings, tables, limits, and the error for bad input."""
