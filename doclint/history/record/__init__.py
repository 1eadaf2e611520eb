"""The review record: which texts were confirmed to agree, by a person or by a model."""
