"""Teaching an English parser to read instructions, from unlabelled ones."""
