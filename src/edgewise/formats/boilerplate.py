def without_boilerplate(text: str) -> str:
    return text
