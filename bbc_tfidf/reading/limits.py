"""Sizes far above real use, beyond which input is refused before it fills the memory."""

from bbc_tfidf.errors import InputError

MB = 2**20
# How much is read at a time.
BLOCK_BYTES = 8 * MB
DOCUMENT_BYTES = 256 * MB
UNPACKED_BYTES = 16_384 * MB
# Prose packs to about a third of its size, and deflate cannot pass 1,032 to 1.
UNPACKED_RATIO = 200


def check_document(name: object, n_bytes: int) -> None:
    """Refuse a document that is too large."""
    if n_bytes > DOCUMENT_BYTES:
        raise InputError(
            f"Document {name!r} is over the limit of {DOCUMENT_BYTES // MB:,} MB for one document. "
            "Split it into smaller ones."
        )


def check_unpacked(name: str, n_bytes: int, packed_bytes: int) -> None:
    """Refuse an archive that unpacks to too much, outright or for its own size."""
    limit = min(UNPACKED_BYTES, max(DOCUMENT_BYTES, UNPACKED_RATIO * packed_bytes))
    if n_bytes > limit:
        raise InputError(
            f"{name!r} unpacks to over {limit // MB:,} MB, the limit for an archive of its size. "
            "If you trust it, unpack it and give what is inside."
        )
