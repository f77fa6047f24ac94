"""The base classes of every table."""

from enum import Enum
from typing import Any, ClassVar, NoReturn, cast

from piccolo.columns import Column
from piccolo.engine import Engine
from piccolo.table import Table

from backend.database.current import DB


class Row(Table):
    """A table in the open database, whose primary key is one column."""

    def __init_subclass__(cls, **options: Any) -> None:
        # A base class has no `tablename`.
        if options:
            super().__init_subclass__(db=cast("Engine[Any]", DB), **options)

    @classmethod
    def key_columns(cls) -> tuple[str, ...]:
        return (cls._meta.primary_key._meta.name,)

    @classmethod
    async def insert_values(cls, **values: object) -> None:
        """For what every game does, since `insert` takes ten times as long to build its query.

        A column that is left out gets the database's default, not this class's.
        """
        columns, marks = '", "'.join(values), ", ".join("?" * len(values))
        await DB.run(
            f'INSERT INTO "{cls._meta.tablename}" ("{columns}") VALUES ({marks})',
            *(value.value if isinstance(value, Enum) else value for value in values.values()),
        )


# Piccolo takes `Row` itself for a table with no key, and gives it one that all would inherit.
delattr(Row, "id")


class CompositeKeyRow(Row):
    """A table whose `key` is several columns, or none. Piccolo knows only keys of one.

    Its methods that find a row by that one column would touch other rows too, so they are refused.
    """

    _key: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls, key: tuple[str, ...], **options: Any) -> None:
        cls._key = key
        # Without this stand-in, Piccolo would add an `id` column that the table does not have.
        first = next(value for value in vars(cls).values() if isinstance(value, Column))
        first._meta.primary_key = True
        super().__init_subclass__(**options)

    @classmethod
    def key_columns(cls) -> tuple[str, ...]:
        return cls._key

    def _refuse(self, *_args: Any, **_options: Any) -> NoReturn:
        raise TypeError(f"{type(self).__name__} has no one-column key; use a query with `where`")

    save = update_self = remove = refresh = _refuse
