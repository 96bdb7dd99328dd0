"""The rule recognisers. Each module offers `RULES` for the scanner, and gives its hits their normal forms."""

from klausel.entities.rules import dates, money, periods

RULES = (*dates.RULES, *money.RULES, *periods.RULES)
