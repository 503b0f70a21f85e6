"""Certificates that anyone can check, and proofs written for a learner."""
