"""Options that several commands share. Like files, they forgive case, spaces and other spellings."""

import glob
import os
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from muster.errors import InputError
from muster.files import typed_path
from muster.roster.finding import Selection
from muster.rules.book import Rules
from muster.rules.schema.base import LONGEST_NAME, LONGEST_NOTE
from muster.rules.source import Table
from muster.search import Index
from muster.session.session import Session
from muster.text import clean_text

F = TypeVar("F", bound=Callable[..., Any])
pass_session = click.make_pass_decorator(Session)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
overwrite = click.option("--overwrite", is_flag=True, help="Replace the file if it exists, without asking.")
attach = click.option(
    "--attach/--no-attach",
    default=None,
    help="Put character files in the PDF, secrets and all, or none. By default only a player's sheet has one.",
)
go_ahead = click.option("-y", "--yes", is_flag=True, help="Do not ask first. Without it, a script may be refused.")
game_date = click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    callback=lambda context, parameter, moment: moment and moment.date(),
    metavar="3059-01-31",
    help="By default the table's date, or else the log's last day.",
)


def _paths(context: click.Context, parameter: click.Parameter, typed: Sequence[str]) -> list[Path]:
    """Expand patterns such as *.toml, which Windows' shells leave to the program."""
    paths = []
    for path in map(typed_path, typed):
        matches = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))  # noqa: PTH207 (it may be absolute)
        paths += [Path(match) for match in matches] or [path]
    return paths


file_arguments = click.argument("files", nargs=-1, required=True, type=click.Path(), callback=_paths)


class OneOf(click.ParamType[str]):
    name = "choice"

    def __init__(self, choices: Sequence[str]) -> None:
        self._index = Index("choice", choices)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return "|".join(name if len(name) == 1 else name.lower() for name in self._index.names)

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return self._index.find(value) or self.fail(
            f"{self._index.miss(value)} {self._index.suggest(value)}", param, ctx
        )

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        return [
            CompletionItem(name.lower()) for name in self._index.names if name.lower().startswith(incomplete.lower())
        ]


class Named(click.ParamType[str]):
    """The name of something in the rules in force."""

    def __init__(self, table: Callable[[Rules], Table[Any]], name: str) -> None:
        self._table, self.name = table, name

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        session = (ctx and ctx.find_object(Session)) or Session()
        return self._table(session.rules).names.require(value)

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        names = self._table(Session().given_rules).offered
        return [CompletionItem(name) for name in names if name.lower().startswith(incomplete.lower())]


class Text(click.ParamType[str]):
    """A line of the user's own, or with `lines` several, which will be stored."""

    name = "text"

    def __init__(self, *, may_be_empty: bool = False, lines: bool = False) -> None:
        self._may_be_empty, self._lines = may_be_empty, lines

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            text = clean_text(value, LONGEST_NOTE if self._lines else LONGEST_NAME, lines=self._lines)
        except InputError as error:
            self.fail(str(error), param, ctx)
        return text if text or self._may_be_empty else self.fail("It is empty.", param, ctx)


class Percentage(click.IntRange):
    name = "percent"

    def __init__(self) -> None:
        super().__init__(1, 1000)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number: Any = str(value).strip().removesuffix("%")
        return super().convert(number, param, ctx)


def selecting(
    *, required: bool = False, instead: str = "", or_both: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives the command a `selection`. Unless one is required, none means the whole roster.

    `instead` names an option that takes a selection's place, or with `or_both` may stand beside one.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.argument("who", nargs=-1)
        @click.option("--force", metavar="NAME", help="The pilots of a stored force.")
        @click.option("--tag", "tags", metavar="TAG", multiple=True, help="Those with this tag.")
        @click.option("--kind", type=OneOf(["pc", "npc"]), help="Players' characters, or NPCs.")
        @click.option("--all", "everyone", is_flag=True, help="Everyone.")
        @wraps(command)
        def selected(*arguments: Any, everyone: bool, **options: Any) -> None:
            selection = Selection(*(options.pop(key) for key in Selection._fields))
            if everyone and (selection.who or selection.force):
                raise InputError("--all cannot go with names or --force.", "Give one or the other.")
            is_given = everyone or selection != Selection()
            if is_given and options.get(instead) and not or_both:
                raise InputError(f"--{instead} cannot go with a selection.", "Give one or the other.")
            if required and not is_given and not options.get(instead):
                raise InputError("Nobody is selected.", "Give names or ids, --force, --tag, --kind or --all.")
            command(*arguments, selection=selection, **options)

        return selected

    return decorate
