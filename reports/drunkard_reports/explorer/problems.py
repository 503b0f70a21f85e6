"""An error in the form's own words, with the field that it belongs beside."""

import re

from drunkard import InputError
from drunkard.base.errors import Argument, NoAnswerError, Question, quoted
from drunkard.games.war.switches import read_switch
from drunkard_reports.explorer import form
from drunkard_reports.explorer.reply import Fields, Reply
from drunkard_reports.views.rules import capitalised

_NOT_ON_THE_PAGE = "\0"
_ADVICE_NOT_ON_THE_PAGE = re.compile(rf"(; |, or )((?!; |, or ).)*{_NOT_ON_THE_PAGE}.*")


def message_of(error: NoAnswerError, beside: str = "") -> str:
    """It points to the form's answers. Advice that needs the command line is left out."""

    def in_the_form(part: Argument | Question) -> str:
        if isinstance(part, Question):
            return _NOT_ON_THE_PAGE
        value = form.as_text(part.value)
        if part.name not in form.ASKS:
            return f"{_NOT_ON_THE_PAGE}{value}"
        ask = form.ASKS[part.name]
        answer = f"the answer “{ask.answers.get(value, value)}”" if value else "your answer"
        return answer if part.name == beside else f"{answer} to “{ask.question}”"

    told = _ADVICE_NOT_ON_THE_PAGE.sub("", error.told(in_the_form))
    subject, _, rest = told.replace(_NOT_ON_THE_PAGE, "").partition(" ")
    return f"{'this answer' if subject == beside else subject} {rest}"


def field_problem(error: InputError, field: str) -> Reply:
    return Reply(problem=f"{capitalised(message_of(error))}.", about=field)


def rules_problem(error: InputError, answers: Fields) -> Reply:
    """One answer that cannot be read, or else two that do not go together."""
    for key, text in answers.items():
        if key not in form.ASKS:
            told = f"The address of this page has the word {quoted(key)}, which is not a rule."
            return Reply(problem=told, buttons={"Leave it out": {}})
        try:
            read_switch(key, form.typed(key, text))
        except InputError as alone:
            return _beside(key, _unreadable(key, text, alone))
    key = next((word for word in re.findall(r"\w+", str(error)) if word in form.ASKS), "deck")
    return _beside(key, f"{capitalised(message_of(error, key))}.")


def _unreadable(key: str, text: str, error: InputError) -> str:
    if not str(error).startswith(f"{key} is "):  # it says more than which values there are
        return f"{capitalised(message_of(error, key))}."
    advice = "Choose one from the list."
    if form.ASKS[key].hint:
        advice = "Choose one from the list, or type one as the note shows."
    return f"{quoted(text)} is not an answer that works here. {advice}"


def _beside(key: str, told: str) -> Reply:
    return Reply(problem=told, about=key, question=form.ASKS[key].question)
