"""The command line. Each command is a module, imported only when it runs."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module

import click

from muster import __version__
from muster.errors import MusterError

COMMANDS = {
    "new": "Make a character in the wizard.",
    "edit": "Open a stored character in the wizard.",
    "list": "List the roster, or part of it.",
    "show": "Show one character.",
    "sheet": "Print sheets, 'Mech sheets, cards, a roster or a briefing.",
    "check": "Judge character files, storing nothing.",
    "import": "Store characters and forces from files, or merge two copies.",
    "export": "Write characters as TOML, JSON, CSV, Excel, MegaMek or text.",
    "delete": "Move characters, a force or a scenario to the bin.",
    "restore": "Bring back what is in the bin.",
    "purge": "Empty the bin for good.",
    "award": "Give Skill Points and Adventure Points.",
    "improve": "Raise or learn a skill.",
    "record": "Record kills, wounds, a rank, a 'Mech won or lost, a death.",
    "date": "Show or set the table's date, which new entries take.",
    "npc": "Roll NPCs: pilots, or anyone else the players meet.",
    "force": "Roll a force, or form one of stored characters.",
    "scenario": "Roll a scenario and both its forces.",
    "rules": "Look up a school, regiment, skill, weapon, 'Mech or ruling.",
    "serve": "Open the app in a browser.",
    "recover": "Bring back a damaged or missing roster from its backup.",
    "completion": "Print a shell's tab-completion script.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.strip().lower()
        if name not in COMMANDS:
            return None
        command: click.Command = import_module(f"muster.cli.commands.{name}_").command
        command.name, command.short_help = name, COMMANDS[name]
        command.help = command.help or COMMANDS[name]
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].strip().lower() not in COMMANDS and not (ctx.resilient_parsing or args[0].startswith("-")):
            from muster.rules.lookup import Index

            names = Index("command", COMMANDS.keys())
            ctx.fail(f"{names.miss(args[0])} {names.suggest(args[0])}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except OSError as error:
            if not _is_closed_pipe(error):
                raise
            _drop_output()  # click would exit with 1, though the reader has had all that it wanted.
            return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    "muster", cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--rules", type=click.Path(), metavar="FILE", help="Lay house rules over the built-in ones.")
@click.version_option(__version__, prog_name="muster")
@click.pass_context
def muster(context: click.Context, rules: str | None) -> None:
    """Characters for MechWarrior, Second Edition, by Field Manual: Draconis Combine.

    With no command, opens the app.
    """
    from muster.cli.console import warn
    from muster.files import typed_path
    from muster.session.session import Session

    session = context.obj = Session(typed_path(rules) if rules else None, warn)
    if rules:
        _ = session.given_rules  # A mistake in the file is reported even by a command that needs no rules.
    if context.invoked_subcommand is None:
        from muster.cli.app import open_app

        open_app(session)


def main() -> None:
    # Nearly all that Muster builds is kept to the end, so collecting it often, or on the way out, is time lost.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Or pydantic searches every installed package for plugins, of which Muster has none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in its old code page, which lacks most names.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        try:
            # On Windows click would expand * and %NAME% in every argument, a note too. File arguments do their own.
            muster.main(prog_name="muster", standalone_mode=False, windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        if isinstance(error, click.NoSuchOption) and error.option_name == "--rules":
            click.echo("--rules goes before the command: muster --rules FILE COMMAND", err=True)
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        _fail("Stopped.", 130)
    except MusterError as error:
        _fail(f"Error: {error}", error.exit_status)
    except OSError as error:
        _drop_output()
        if not _is_closed_pipe(error):
            _fail(f"Error: {error}. Check the file's name, its permissions and the free space.", 2)
    except MemoryError:
        _fail("Error: That is too much for this computer's memory. Do it in parts.", 2)
    except Exception as error:
        if os.environ.get("MUSTER_DEBUG"):
            raise
        _fail(f"Error: Muster met a fault of its own ({error!r}). Set MUSTER_DEBUG=1 for the details to report.", 2)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports it as an invalid argument, with no file's name."""
    is_from_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return is_from_windows or isinstance(error, BrokenPipeError)


def _drop_output() -> None:
    """Or Python would try to flush it again on the way out, and complain."""
    with suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _fail(message: str, status: int) -> None:
    click.echo("".join(each if each.isprintable() else repr(each)[1:-1] for each in message), err=True)
    sys.exit(status)
