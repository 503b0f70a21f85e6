"""Games whose trick a user writes as one plain function."""
