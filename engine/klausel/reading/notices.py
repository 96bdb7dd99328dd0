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
    "Numbers made by LISTNUM or AUTONUM fields are missing from the text. Save the document as a PDF to keep them.",
    "Nummern aus LISTNUM- oder AUTONUM-Feldern fehlen im Text. Speichern Sie das Dokument als PDF, um sie zu erhalten.",
)
UNDECODABLE = Notice(
    "undecodable",
    "Some characters were lost when the file was saved, and show as \ufffd.",
    "Einige Zeichen gingen beim Speichern der Datei verloren und erscheinen als \ufffd.",
)
