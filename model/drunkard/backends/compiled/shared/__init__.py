"""What several engines use: the compiler's set-up, the dealer, and the rules as tables."""
