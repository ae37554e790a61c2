import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from muster.cli.console import say
from muster.cli.parameters import OneOf

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command()
@click.argument("shell", type=OneOf(list(_SHELLS)))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print a script for your shell's start-up file, as in: eval "$(muster completion bash)"."""
    say(_SHELLS[shell](context.find_root().command, {}, "muster", "_MUSTER_COMPLETE").source())
