"""A short, lasting identity for a finding or a loss."""

from hashlib import sha256


def fingerprint(*parts: str) -> str:
    """Baselines store it, so the same parts must give the same text in every release."""
    return sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16]
