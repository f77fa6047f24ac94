"""The subcommands of `caro`. Each module has `add_arguments(parser)` and `run(args) -> int`."""
