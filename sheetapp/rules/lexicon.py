"""The names that a rulebook knows, table by table."""

from collections.abc import Callable

from msgspec import Struct

from sheetapp.rules.names import fold


class Option(Struct, frozen=True):
    id: str
    name: str
    note: str = ""
    aliases: tuple[str, ...] = ()


class Lexicon:
    """Lists a table's options and matches typed text to their ids. Each table is built when first asked for."""

    def __init__(self, listing: Callable[[str], tuple[Option, ...]] = lambda table: ()) -> None:
        self._listing = listing
        self._options: dict[str, tuple[Option, ...]] = {}
        self._ids: dict[str, dict[str, str]] = {}

    def options(self, table: str) -> tuple[Option, ...]:
        if table not in self._options:
            self._options[table] = self._listing(table)
        return self._options[table]

    def find(self, table: str, text: str) -> str | None:
        if table not in self._ids:
            options = self.options(table)
            names = {fold(name): option.id for option in reversed(options) for name in (option.name, *option.aliases)}
            self._ids[table] = names | {fold(option.id): option.id for option in options}
        return self._ids[table].get(fold(text))

    def resolve(self, table: str, text: str) -> str:
        """The id that the text names, or else the text, so that nothing typed is lost."""
        return self.find(table, text) or text.strip()
