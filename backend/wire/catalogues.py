"""The site holds each gettext catalogue inside a WebAssembly module, which hosts compress."""

SUFFIX = ".mo.wasm"
# What `builder.archives.wrap_as_wasm` puts before a file.
_WRAPPING_BYTES = 18


def unwrapped(file: bytes) -> bytes:
    return file[_WRAPPING_BYTES:]
