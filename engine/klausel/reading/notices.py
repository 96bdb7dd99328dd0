"""What a reader left out or had to decide."""

from klausel.document import Notice

TRACKED_CHANGES = Notice(
    "tracked_changes",
    "The document has pending tracked changes. It was read as if all were accepted.",
    "Das Dokument enthält offene nachverfolgte Änderungen. Es wurde gelesen, als wären alle angenommen.",
)
HIDDEN_TEXT = Notice(
    "hidden_text",
    "The document contains hidden text, which was left out.",
    "Das Dokument enthält ausgeblendeten Text, der nicht berücksichtigt wurde.",
)
WHITE_TEXT = Notice(
    "white_text",
    "The document contains white text, which may be invisible. It was read like any other.",
    "Das Dokument enthält weißen Text, der unsichtbar sein kann. Er wurde wie anderer Text gelesen.",
)
EMBEDDED = Notice(
    "embedded_content",
    "Embedded files, charts or diagrams were not read. Save the document as a PDF to include them.",
    "Eingebettete Dateien oder Diagramme wurden nicht gelesen. Speichern Sie das Dokument dafür als PDF.",
)
PICTURES = Notice(
    "pictures",
    "Text within large pictures was not read. Save the document as a PDF to have scanned pages recognised.",
    "Text in großen Bildern wurde nicht gelesen. Speichern Sie das Dokument als PDF, um gescannte Seiten zu erkennen.",
)
MISSING_NUMBERS = Notice(
    "missing_numbers",
    "Some numbers made by LISTNUM fields are missing from the text. Save the document as a PDF to keep them.",
    "Einige Nummern aus LISTNUM-Feldern fehlen im Text. Speichern Sie das Dokument als PDF, um sie zu erhalten.",
)
UNDECODABLE = Notice(
    "undecodable",
    "Some characters were lost when the file was saved, and show as \ufffd.",
    "Einige Zeichen gingen beim Speichern der Datei verloren und erscheinen als \ufffd.",
)
