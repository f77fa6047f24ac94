"""What the site leaves out of Pyodide's standard library and of NumPy.

`tests/runtime/` runs the engine's and the UI's tests on what remains.
"""

import re


def _modules(names: str) -> str:
    return rf"^({'|'.join(names.split()).replace('.', '/')})(\.py$|/)"


UNUSED_STDLIB = re.compile(
    _modules("""
        _ast_unparse _pydatetime _pyio _pyrepl _threading_local antigravity argparse bdb cProfile
        cmd code colorsys compileall configparser csv difflib doctest filecmp fileinput fractions
        ftplib getopt getpass graphlib gzip http imaplib mailbox mimetypes modulefinder
        multiprocessing netrc nturl2path optparse pdb pickletools plistlib poplib profile pstats
        pty py_compile pyclbr pydoc rlcompleter runpy sched shelve smtplib socketserver sqlite3
        statistics stringprep symtable tabnanny this timeit tomllib trace tracemalloc tty
        unittest wave webbrowser wsgiref xml xmlrpc zipapp zoneinfo
        asyncio.__main__ asyncio.proactor_events asyncio.tools asyncio.windows_events
        asyncio.windows_utils concurrent.futures.interpreter concurrent.futures.process
        concurrent.interpreters ctypes._aix ctypes.macholib ctypes.util ctypes.wintypes email.mime
        json.tool logging.config logging.handlers pyodide.console sysconfig.__main__
        urllib.request urllib.robotparser
    """)
    # The rest are those that a game file may be in.
    + r"|^encodings/(cp(?!874|9[35]\d|125\d|437)\d+|mac_|iso2022|idna|punycode|utf_7|.*_codec)"
)
UNUSED_NUMPY = re.compile(
    _modules("""
        numpy._core.include numpy._core.lib numpy._pyinstaller numpy.conftest numpy.core
        numpy.ctypeslib numpy.f2py numpy.fft numpy.lib.recfunctions numpy.ma numpy.polynomial
        numpy.random numpy.testing
    """)
    + r"|/tests/|_tests\.|lapack_lite|\.(pyi|pxd)$|/RECORD$"
)
UNUSED_LIBRARIES = re.compile(r"\.pyi$|/RECORD$|^htpy/(html2htpy|django|starlette)\.py")
