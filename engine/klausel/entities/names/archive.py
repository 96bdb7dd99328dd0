"""A model file is a ZIP archive of plain parts. It holds no code."""

from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from klausel.messages import KlauselError


class ModelError(KlauselError):
    def __init__(self) -> None:
        super().__init__(
            "This is not a model file, or it is damaged. Name a file that `klausel train` has written.",
            "Dies ist keine Modelldatei, oder sie ist beschädigt. Geben Sie eine Datei aus `klausel train` an.",
        )


def read_parts(path: Path) -> dict[str, bytes]:
    try:
        with ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except BadZipFile as error:
        raise ModelError from error


def write_parts(path: Path, parts: Mapping[str, bytes]) -> None:
    draft = path.with_name(path.name + ".part")
    with ZipFile(draft, "w") as archive:
        for name, content in parts.items():
            # A network hardly shrinks, and unpacking it would delay every start.
            archive.writestr(ZipInfo(name), content, ZIP_STORED if name.endswith(".onnx") else ZIP_DEFLATED)
    draft.replace(path)
