"""Does every game end?"""

from drunkard.questions.check.question import check, quick_check
from drunkard.questions.check.verdict import Verdict, Verdicts
from drunkard.questions.check.witness import Witness

__all__ = ["Verdict", "Verdicts", "Witness", "check", "quick_check"]
