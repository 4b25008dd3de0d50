"""Reading the operator's environment variables."""

import os
import secrets
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parent
IS_CHECKOUT = not (PACKAGE / "templates").is_dir()
# A wheel carries templates/ and locale/ inside this package.
ASSETS = PACKAGE.parent if IS_CHECKOUT else PACKAGE


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int, low: int, high: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and low <= int(value) <= high):
        raise ImproperlyConfigured(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
    return int(value)


def switch(name: str, default: str) -> bool:
    value = text(name, default).lower()
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} must be 'on' or 'off', not {value!r}.")
    return value == "on"


def data_folder() -> Path:
    default = ASSETS / "data" if IS_CHECKOUT else platformdirs.user_data_path("tienlen")
    folder = Path(text("TIENLEN_DATA", str(default))).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def stored_secret(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        draft = folder / f"secret_key.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        try:
            path.hardlink_to(draft)  # Of processes that start together, the first one's key stands.
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text().strip()
