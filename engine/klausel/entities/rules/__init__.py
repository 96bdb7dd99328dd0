"""The rule recognisers. Each module offers `RULES` for the scanner, and gives its hits their normal forms."""
