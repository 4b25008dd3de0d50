"""The body of an error that is sent before Django sees the request."""

import json


def written(path: str, code: str, text: str) -> tuple[bytes, bytes]:
    """Its content type and its bytes: plain text, or for the API its own shape."""
    if path.startswith("/api/"):
        return b"application/json", json.dumps({"error": code, "message": " ".join(text.split())}).encode()
    return b"text/plain; charset=utf-8", text.encode()
