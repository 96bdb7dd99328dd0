"""Word files with a password."""

from io import BytesIO

import msoffcrypto
from msoffcrypto.exceptions import InvalidKeyError

from klausel.reading import failures


def decrypted(data: bytes, password: str | None) -> bytes:
    """The file without its encryption, in memory; a file that has none, as it is."""
    try:
        file = msoffcrypto.OfficeFile(BytesIO(data))
        if not file.is_encrypted():
            return data
        if password:
            # Of the two formats, only the newer leaves checking the password to the caller.
            file.load_key(password=password, **({"verify_password": True} if file.format == "ooxml" else {}))
            plain = BytesIO()
            file.decrypt(plain)
            return plain.getvalue()
    except InvalidKeyError as error:
        raise failures.locked(password) from error
    except Exception as error:  # The library passes on whatever a damaged header causes.
        raise failures.damaged() from error
    raise failures.locked(password)
