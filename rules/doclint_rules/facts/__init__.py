"""Rules on the facts that prose states: choices, data types, shapes, numbers and formulas."""
