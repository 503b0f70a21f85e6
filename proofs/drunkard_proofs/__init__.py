"""Certificates that anyone can check, and proofs written for a learner.

`verify` is the whole public API. Lessons are rendered by `drunkard_reports.explain`.
"""

from drunkard_proofs.checker import Verification, verify

__all__ = ["Verification", "verify"]
