"""The contract itself: as text, as original pages, and what is marked in both."""
