"""Opening pictures, PDFs and TIFFs."""
