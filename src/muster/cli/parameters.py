"""Options that several commands share. Like files, they forgive case, spaces and other spellings."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from muster.errors import InputError
from muster.roster.listing import Selection
from muster.rules.lookup import Index
from muster.session.session import Session

F = TypeVar("F", bound=Callable[..., Any])
pass_session = click.make_pass_decorator(Session)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
game_date = click.option(
    "--date", type=click.DateTime(["%Y-%m-%d"]), metavar="3059-01-31", help="By default, the log's last day."
)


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
    """Something in the rules in force."""

    def __init__(self, kind: str) -> None:
        self.name = kind

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        session = (ctx and ctx.find_object(Session)) or Session()
        return session.rules.index(self.name).require(value)

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        names = Session().given_rules.offered(self.name)
        return [CompletionItem(name) for name in names if name.lower().startswith(incomplete.lower())]


class Text(click.ParamType[str]):
    """A line of the user's own, which will be stored."""

    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        from muster.rules.schema import LONGEST_NAME, clean_text

        try:
            return clean_text(value, LONGEST_NAME) or self.fail("It is empty.", param, ctx)
        except InputError as error:
            self.fail(str(error), param, ctx)


def selecting(*, required: bool = False) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives the command a `selection`. Unless one is required, none means the whole roster."""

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
            if required and not everyone and selection == Selection():
                raise InputError("Nobody is selected.", "Give names or ids, --force, --tag, --kind or --all.")
            command(*arguments, selection=selection, **options)

        return selected

    return decorate
