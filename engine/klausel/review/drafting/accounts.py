"""IBANs that no bank would accept."""

import re
from collections.abc import Iterator

from klausel.entities.rules.identifiers import iban_length
from klausel.messages import Phrase
from klausel.review.drafting.draft import Draft, Slip

_MASKED = re.compile(r"XX|\*|_|…|\.\.")


def invalid_ibans(draft: Draft) -> Iterator[Slip]:
    for iban in draft.entities("ID"):
        if iban.subtype != "iban" or iban.value is not None or _MASKED.search(iban.text + draft.after(iban, 3).upper()):
            continue
        compact = "".join(iban.text.split())
        country, length = compact[:2], iban_length(compact[:2])
        if len(compact) == length:
            message = Phrase(
                f"The check digits of {draft.quote(iban)} do not fit the rest. At least one character is wrong.",
                f"Die Prüfziffern von {draft.quote(iban)} passen nicht zum Rest. Mindestens ein Zeichen ist falsch.",
            )
        else:
            message = Phrase(
                f"An IBAN that starts with {country} has {length} characters; this one has {len(compact)}.",
                f"Eine IBAN, die mit {country} beginnt, hat {length} Stellen; diese hat {len(compact)}.",
            )
        yield Slip(iban, message)
