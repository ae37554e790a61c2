import textwrap
from collections import Counter
from shutil import get_terminal_size

import click

from muster.cli.console import say
from muster.cli.parameters import pass_session
from muster.errors import MusterError
from muster.rules.lookup import Index
from muster.rules.reference import articles, look_up
from muster.session.session import Session

_MOST_IN_FULL = 5


@click.command()
@click.argument("words", nargs=-1)
@pass_session
def command(session: Session, words: tuple[str, ...]) -> None:
    text, every = " ".join(words), articles(session.rules)
    if not text.strip():
        say("Look up any of these by name, or list them by kind, as in 'muster rules school':")
        say("\n".join(f"  {kind} ({count})" for kind, count in Counter(each.kind for each in every).items()))
        return
    found = look_up(text, session.rules)
    if not found:
        titles = Index("rule", {article.title: article.aliases for article in every})
        raise MusterError(f"Nothing in the rules fits {text[:80]!r}.", titles.suggest(text))
    width = max(60, get_terminal_size().columns - 1)
    for article in found[:_MOST_IN_FULL]:
        say(f"{article.title} ({article.kind})")
        for line in (*article.lines, f"Source: {article.source}"):
            say(textwrap.fill(line, width, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False))
        say()
    if found[_MOST_IN_FULL:]:
        say("\n".join(["See also:", *(f"  {each.title} ({each.kind})" for each in found[_MOST_IN_FULL:])]))
