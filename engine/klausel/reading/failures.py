"""Why a file cannot be read, and what to do about it."""

from klausel.messages import KlauselError, PasswordError


def unreadable(error: OSError) -> KlauselError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return KlauselError(
            "The file does not exist. Check its path.", "Die Datei existiert nicht. Prüfen Sie den Pfad."
        )
    return KlauselError(
        f"The file cannot be opened ({error.strerror}). Check your access rights and close it in other programs.",
        f"Die Datei lässt sich nicht öffnen ({error.strerror}). "
        "Prüfen Sie Ihre Zugriffsrechte und schließen Sie sie in anderen Programmen.",
    )


def not_a_file() -> KlauselError:
    return KlauselError(
        "This is a folder or a device, not a file. Choose a contract.",
        "Das ist ein Ordner oder ein Gerät, keine Datei. Wählen Sie einen Vertrag.",
    )


def empty() -> KlauselError:
    return KlauselError(
        "The file is empty. Save or download it again.",
        "Die Datei ist leer. Speichern Sie sie erneut oder laden Sie sie noch einmal herunter.",
    )


def without_text() -> KlauselError:
    return KlauselError(
        "The document contains no readable text. If it consists of pictures, save it as a PDF or scan it again.",
        "Das Dokument enthält keinen lesbaren Text. "
        "Besteht es aus Bildern, speichern Sie es als PDF oder scannen Sie es erneut.",
    )


def damaged() -> KlauselError:
    return KlauselError(
        "The file is damaged or incomplete. Open it in the program that wrote it and save it again as DOCX.",
        "Die Datei ist beschädigt oder unvollständig. "
        "Öffnen Sie sie im ursprünglichen Programm und speichern Sie sie erneut als DOCX.",
    )


def foreign(en: str, de: str) -> KlauselError:
    """The arguments say what the file is, as in "a spreadsheet" and "eine Tabelle"."""
    return KlauselError(
        f"The file is {en}, which Klausel does not read. Save the contract as DOCX or PDF.",
        f"Die Datei ist {de} und kann nicht gelesen werden. Speichern Sie den Vertrag als DOCX oder PDF.",
    )


def unconverted_part() -> KlauselError:
    return KlauselError(
        "The document includes another file that only Word can merge. Open it in Word and save it again.",
        "Das Dokument bindet eine Datei ein, die nur Word einfügen kann. Öffnen und speichern Sie es in Word.",
    )


def locked(password: str | None) -> PasswordError:
    if password:
        return PasswordError("The password is wrong. Try again.", "Das Passwort ist falsch. Versuchen Sie es erneut.")
    return PasswordError(
        "The file is encrypted. Enter its password.", "Die Datei ist verschlüsselt. Geben Sie das Passwort ein."
    )


def unknown_format() -> KlauselError:
    return KlauselError(
        "The file has an unknown format or text encoding. Save the contract as DOCX, as PDF or as text in UTF-8.",
        "Format oder Zeichenkodierung der Datei sind unbekannt. "
        "Speichern Sie den Vertrag als DOCX, als PDF oder als Text in UTF-8.",
    )


def locked_for_libreoffice() -> KlauselError:
    return KlauselError(
        "Encrypted ODT files cannot be read. Save the contract as DOCX, with or without a password.",
        "Verschlüsselte ODT-Dateien lassen sich nicht lesen. Speichern Sie den Vertrag als DOCX, auch mit Passwort.",
    )
