"""The answers that come with the site, so that they need not wait for Python."""

from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

from drunkard import Rules
from drunkard_reports.explorer import form
from drunkard_reports.explorer.parts import PARTS, reply_to
from drunkard_reports.explorer.reply import Reply

_FIRST_SCREEN = ("rules", "files", "ending", "length", "shorter", "worth", "hand", "wrap")


def _reply(part: str, fields: dict[str, str]) -> Reply:
    return reply_to(part, urlencode(fields), lambda *_: None)


def first_answer(part: str) -> str:
    """For the default rules."""
    return _reply(part, {}).html()


def prepared_answers(every: Iterable[Rules]) -> Iterator[tuple[str, dict[str, str], str]]:
    """Each part's name, fields and HTML, and the endless game that a button offers to show."""
    # With wrap and without, since the answer on that rule has done the work for both.
    for rules in dict.fromkeys(r.replace(wrap=wrap) for r in every for wrap in (True, False)):
        fields = form.answers_for(rules)
        for name in _FIRST_SCREEN:
            reply = _reply(name, fields)
            yield name, fields, reply.html()
            for button in reply.buttons.values():
                if button and button.get("view") == "watch":
                    game = fields | {key: button[key] for key in PARTS["watch"].reads}
                    yield "watch", game, _reply("watch", game).html()
