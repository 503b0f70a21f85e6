"""A page has one set of rules. Whatever holds under others says how they differ."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from drunkard import Rules
from drunkard.base.wording import switches_phrase
from drunkard.games.war.switches import SWITCHES
from drunkard_proofs.claim import Claim, Ground, Said, rules_of
from drunkard_proofs.prose import Code, Paragraph, Span, Strong, Text, spans
from drunkard_reports.views.rules import active_switches, meaning


@dataclass(slots=True)
class Page:
    rules: Rules
    switches: Sequence[str] = SWITCHES
    """Those that bear on the page's subject."""
    names_switches: bool = True
    """A lesson has the words alone."""
    is_worksheet: bool = False
    """A pupil must not miss a change of rules, so it comes first, and in no brackets."""
    explained: set[str] = field(default_factory=set)
    """The sentences that notes further up have said."""

    def text(self, said: Said) -> Text:
        if not isinstance(said, Claim):
            return said
        if self.is_worksheet:
            return (*self._note(said), *spans(said.text))
        return (*spans(said.text), *self._note(said))

    def paragraph(self, text: Text, *grounds: Ground, varied: Sequence[str] = ()) -> Paragraph:
        return Paragraph(self.text(Claim(text, grounds, varied)))

    def changes(self, rules: Rules, varied: Sequence[str] = ()) -> dict[str, object]:
        """The switches that have an effect in these rules, but for those that the page gives."""
        given = {key: getattr(self.rules, key) for key in active_switches(self.rules)}
        return {
            key: getattr(rules, key)
            for key in active_switches(rules)
            if key in self.switches and key not in varied and getattr(rules, key) != given.get(key)
        }

    def _note(self, claim: Claim) -> tuple[Span, ...]:
        every = list(map(rules_of, claim.grounds))
        sources = {key: rules for rules in every for key in self.changes(rules, claim.varied)}
        changes = {key: getattr(sources[key], key) for key in SWITCHES if key in sources}
        for rules in every:
            if any(
                getattr(rules, key) != changes[key]
                for key in changes.keys() & active_switches(rules)
            ):
                raise RuntimeError(f"one claim rests on different rules: {claim.text}")
        if not changes:
            return ()
        meanings = [f" {meaning(sources[key], key)}" for key in changes]
        if self.is_worksheet:
            return Strong("For this exercise, the rules change."), f"{''.join(meanings)} "
        if not self.names_switches:
            return (f" (Here the rules differ.{''.join(meanings)})",)
        new = "".join(words for words in meanings if words not in self.explained)
        self.explained.update(meanings)
        # A switch may have the page's value, and only now have an effect.
        others = {key: value for key, value in changes.items() if value != getattr(self.rules, key)}
        if not others:
            return (f" ({new.strip()})",) if new else ()
        return " (Here the rules differ: ", Code(switches_phrase(others)), f".{new})"
