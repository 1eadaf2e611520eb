"""What the rules on signatures, parameters, optional markers and defaults share."""
