"""Deals and rules as text: reading what people write."""
