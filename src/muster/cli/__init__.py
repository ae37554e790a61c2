"""The command line. A command's module is imported only when it runs, so that `--help` is quick."""

import errno
import io
import os
import sys
from contextlib import suppress
from importlib import import_module

import click

from muster import __version__
from muster.errors import MusterError
from muster.search import Index

# Each command with its module, which has a function such as `new_command`, and its line in the help.
COMMANDS = {
    "new": ("app", "Make a character in the wizard, or copy one from paper."),
    "edit": ("app", "Open a stored character in the editor, or a new one in the wizard."),
    "list": ("roster", "List the roster, or part of it."),
    "show": ("roster", "Show one character."),
    "sheet": ("sheet", "Print sheets, record sheets, cards, a roster or a night's packet."),
    "check": ("files", "Judge character files, storing nothing."),
    "import": ("files", "Store characters and forces from files, or merge two copies."),
    "export": ("files", "Write characters as TOML, JSON, CSV, Excel, MegaMek or text."),
    "delete": ("roster", "Move characters, a force or a scenario to the bin."),
    "restore": ("roster", "Bring back what is in the bin."),
    "purge": ("roster", "Empty the bin for good."),
    "award": ("careers", "Give Skill Points and Adventure Points."),
    "improve": ("careers", "Raise or learn a skill."),
    "record": ("careers", "Record kills, wounds, a machine, a death, months, or who won."),
    "set": ("careers", "Set any figure or detail of a character, up or down."),
    "date": ("careers", "Show or set the table's date, which new entries take."),
    "npc": ("rolling", "Roll NPCs: pilots, or anyone else the players meet."),
    "force": ("rolling", "Roll a force, or form one of stored characters."),
    "scenario": ("scenario", "Prepare a game night: a battle, or a night on foot."),
    "rules": ("rules", "Look up a school, regiment, skill, weapon, machine or ruling."),
    "serve": ("app", "Open the app in a browser."),
    "recover": ("roster", "Bring back a damaged or missing roster from its backup."),
    "completion": ("completion", "Print a shell's tab-completion script."),
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.strip().lower()
        if name not in COMMANDS:
            return None
        module, summary = COMMANDS[name]
        command: click.Command = getattr(import_module(f"muster.cli.{module}"), f"{name}_command")
        command.name, command.short_help, command.help = name, summary, command.help or summary
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].strip().lower() not in COMMANDS and not (ctx.resilient_parsing or args[0].startswith("-")):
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
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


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
    from muster.cli.console import open_session

    session = context.obj = open_session(rules)
    if context.invoked_subcommand is None:
        from muster.cli.app import open_app

        open_app(session)


def main() -> None:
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
    """Whether the reader of our output has gone. Windows reports that as an invalid argument, with no file's name."""
    is_from_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return is_from_windows or isinstance(error, BrokenPipeError)


def _drop_output() -> None:
    """Discard standard output, or Python would try to flush it again on the way out, and complain."""
    with suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _fail(message: str, status: int) -> None:
    click.echo("".join(each if each.isprintable() else repr(each)[1:-1] for each in message), err=True)
    sys.exit(status)
