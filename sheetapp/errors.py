import sys


class InputError(Exception):
    """A file, argument or typed value that cannot be used. The message is fit to show to the user."""


def refuse_window(cause: str) -> int:
    """Says in one line why no window opens. Returns the exit status."""
    print(f"sheetapp: {cause}; `sheetapp print FILE -o OUT.pdf` works without one.", file=sys.stderr, flush=True)
    return 2
