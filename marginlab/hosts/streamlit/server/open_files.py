"""The limit on open files. Each student takes several, and macOS starts a program with 256."""

import sys

OPEN_FILES = 2**14


def raise_open_file_limit() -> None:
    if sys.platform == "win32":  # which doesn't count sockets as files
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    while soft != resource.RLIM_INFINITY and soft < wanted:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            break
        except ValueError, OSError:  # macOS has a ceiling below its "unlimited" hard limit
            wanted //= 2
