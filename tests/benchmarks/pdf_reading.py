"""Times the PDF reader against pdfplumber's extract_text, and on the same pages repeated to 100 and 1,000.

python tests/benchmarks/pdf_reading.py CONTRACT.pdf [--skip-pdfplumber]

Each run has a process of its own. Times are CPU seconds and include imports. Needs Linux or macOS.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2 as pdfium


def with_klausel(path):
    from klausel.reading.pdf import read_pdf

    return len(read_pdf(path).text)


def with_pdfplumber(path):
    import pdfplumber

    characters = 0
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            characters += len(page.extract_text())
            page.close()
    return characters


def measured(reader, path):
    start = time.process_time()
    characters = reader(path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.process_time() - start, peak, characters


def run(label, reader, path):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        seconds, peak, characters = pool.apply(measured, (reader, path))
    print(f"{label:<12} {seconds:7.2f} s {peak:6.0f} MB {characters:>10,} characters", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pdf", type=Path)
    parser.add_argument("--skip-pdfplumber", action="store_true")
    arguments = parser.parse_args()
    ours = run("klausel", with_klausel, arguments.pdf)
    if not arguments.skip_pdfplumber:
        print(f"{run('pdfplumber', with_pdfplumber, arguments.pdf) / ours:.1f} times as fast")
    with tempfile.TemporaryDirectory() as folder, pdfium.PdfDocument(arguments.pdf) as source:
        for pages in (100, 300, 1000):
            path = Path(folder, f"{pages}.pdf")
            with pdfium.PdfDocument.new() as repeated:
                repeated.import_pages(source, [index % min(100, len(source)) for index in range(pages)])
                repeated.save(path)
            run(f"{pages} pages", with_klausel, path)


if __name__ == "__main__":
    main()
