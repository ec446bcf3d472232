"""Makes the digests by which a library names things."""

import hashlib


def short_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
