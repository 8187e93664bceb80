"""What stands in an export for words of a file whose source is withheld."""

from hashlib import sha256


def hidden(text: str) -> str:
    return f"…{sha256(text.encode()).hexdigest()[:8]}"
