"""Print docs/commands.md, which is the `--help` of every command. `make docs` writes it."""

from collections.abc import Iterator

import typer

from sayso.cli.app import app

_WIDTH = 100
_HEAD = """\
<!-- Written by `make docs`. Change the commands' help, not this page. -->

# Commands

Each section is what `--help` prints. [Checking](checking.md) has the [exit statuses](checking.md#output) and the
[variables](checking.md#settings).
"""


def contexts(context: typer.Context) -> Iterator[typer.Context]:
    """A command and all that are under it, in the order of its help."""
    yield context
    for name, command in getattr(context.command, "commands", {}).items():
        yield from contexts(typer.Context(command, parent=context, info_name=name))


def reference() -> str:
    commands = list(contexts(typer.Context(typer.main.get_command(app), info_name="sayso", terminal_width=_WIDTH)))
    links = [f"[{each.command_path.removeprefix('sayso ')}](#{_anchor(each)})" for each in commands[1:]]
    sections = [f"## {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in commands]
    return "\n".join([_HEAD, " ·\n".join(links) + "\n", *sections])


def _anchor(context: typer.Context) -> str:
    return context.command_path.replace(" ", "-")


if __name__ == "__main__":
    print(reference(), end="")
