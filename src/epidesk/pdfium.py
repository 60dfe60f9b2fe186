"""PDFium is not thread-safe, so whatever reads or draws a PDF with it holds this lock."""

import threading

PDFIUM_LOCK = threading.Lock()
