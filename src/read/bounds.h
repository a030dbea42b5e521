/* The limits on input. docs/reference/formats.md states them for users. */
#ifndef TP_READ_BOUNDS_H
#define TP_READ_BOUNDS_H

enum {
    TP_MIB = 1 << 20,
    /* One record, one row, or a file that is one document. */
    TP_MOST_RECORD_BYTES = 128 * TP_MIB,
    /* What must be held whole: a PDF, a zip file that is piped or packed, a workbook's strings. */
    TP_MOST_HELD_BYTES = 1024 * TP_MIB,
    /* The values in one JSON record, which cost far more memory than their bytes. */
    TP_MOST_JSON_VALUES = 8000000,
    TP_JSON_OBJECT_COST = 8,   /* in values */
    TP_MOST_COLUMNS = 20000,   /* of a table of documents */
    TP_MOST_NESTING = 1000,    /* of XML and HTML elements, and of JSON values */
    TP_MOST_ATTRIBUTES = 1000, /* of one XML or HTML element */
    TP_MOST_WRAPPINGS = 4,     /* archives within archives; compression upon compression */
    /* Past TP_FREE_EXPANSION bytes, a file may unpack to TP_MOST_EXPANSION times what was read. */
    TP_FREE_EXPANSION = 256 * TP_MIB,
    TP_MOST_EXPANSION = 500,
    TP_MOST_PDF_SECONDS = 120,
};

#endif
