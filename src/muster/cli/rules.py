"""The command that looks up a rule."""

from collections import Counter

import click

from muster.cli.console import say, say_wrapped
from muster.cli.parameters import pass_session
from muster.errors import MusterError
from muster.rules.prose.articles import Article, articles, look_up, worth_showing
from muster.search import Index, squash
from muster.session.session import Session
from muster.text import first_few

_MOST_ALSO = 12


@click.command()
@click.argument("words", nargs=-1)
@pass_session
def rules_command(session: Session, words: tuple[str, ...]) -> None:
    text, every = " ".join(words), articles(session.rules)
    if not text.strip():
        say("Look up any of these by name, or list them by kind, as in 'muster rules school':")
        say("\n".join(f"  {kind} ({count})" for kind, count in Counter(each.kind for each in every).items()))
        return
    of_kind = [each for each in every if squash(text) in (squash(each.kind), squash(f"{each.kind}s"))]
    if len(of_kind) > 1:
        say("\n".join(each.title for each in of_kind))
        return
    found = look_up(text, session.rules)
    if not found:
        titles = Index("rule", {article.title: article.aliases for article in every})
        raise MusterError(f"Nothing in the rules fits {text[:80]!r}.", titles.suggest(text))
    in_full = worth_showing(text, found)
    for article in in_full:
        _say_article(article)
    _say_others([each for each in found if each not in in_full])


def _say_article(article: Article) -> None:
    say(f"{article.title} ({article.kind})")
    for line in (*article.lines, f"Source: {article.source}"):
        say_wrapped(line, "  ", "    ")
    say()


def _say_others(others: list[Article]) -> None:
    if titles := first_few((f"{each.title} ({each.kind})" for each in others), _MOST_ALSO):
        say_wrapped(f"See also: {'; '.join(titles)}.", "", "  ")
