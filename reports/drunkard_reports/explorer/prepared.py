"""The answers that come with the site, so that they need not wait for Python."""

from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

from drunkard import Rules
from drunkard_reports.explorer import form
from drunkard_reports.explorer.parts import PARTS, reply_to
from drunkard_reports.explorer.reply import Fields, Reply

_FIRST_SCREEN = ("rules", "ending", "length")
_FURTHER_DOWN = ("shorter", "worth", "hand", "wrap", "files")


def _reply(part: str, fields: Fields) -> Reply:
    return reply_to(part, urlencode(fields), lambda *_: None)


def first_answer(part: str) -> str:
    """For the default rules."""
    return _reply(part, {}).html()


def _following(fields: Fields, reply: Reply) -> Iterator[tuple[str, Fields]]:
    """The parts that a visitor sees first after pressing one of its buttons."""
    for offer in reply.offers:
        yield from ((name, {**fields, **offer.fields}) for name in _FIRST_SCREEN)
    for button in reply.buttons.values():
        if button and button.get("view") == "watch":
            yield "watch", {**fields, **{key: button[key] for key in PARTS["watch"].reads}}


def prepared_answers(every: Iterable[Rules]) -> Iterator[tuple[str, Fields, str]]:
    """Each is a part's name, its fields and its HTML. The default rules are always among them."""
    # With wrap and without, since the answer on that rule has done the work for both.
    ways = (rules.replace(wrap=wrap) for rules in (Rules(), *every) for wrap in (True, False))
    for rules in dict.fromkeys(ways):
        fields = form.answers_for(rules)
        for name in (*_FIRST_SCREEN, *_FURTHER_DOWN):
            reply = _reply(name, fields)
            yield name, fields, reply.html()
            for part, given in _following(fields, reply):
                yield part, given, _reply(part, given).html()
