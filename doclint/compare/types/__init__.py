"""Types as docs write them (`int|list of int`, `str 或 None`), read and compared."""
