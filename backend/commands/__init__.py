"""The subcommands of `caro`. Each module has `add_arguments(parser)` and `run(args) -> int`."""


class CommandError(Exception):
    """Bad input. `caro` prints the message and exits with 2."""
