"""Documents with undo, and the Qt item models over them."""
