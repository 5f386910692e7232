class InputError(Exception):
    """A file, argument or typed value that cannot be used. The message is fit to show to the user."""
