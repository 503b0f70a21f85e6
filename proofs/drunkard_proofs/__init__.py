"""Certificates that anyone can check, and proofs written for a learner.

`verify` is the whole public API. Lessons are rendered by `drunkard_reports.explain`.
"""

from drunkard_proofs.checker import Verification
from drunkard_proofs.verifying import verify

__all__ = ["Verification", "verify"]
