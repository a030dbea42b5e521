/* Web of Science's plain text. Its tab-delimited form is read as a table. */
#include "read/syntax/tagged.h"

static const tp_tag tags[] = {
    {"UT", .role = {TP_SLOT_ID, 0}},
    {"PM", .role = {TP_SLOT_PMID, 0}},
    {"DI", .role = {TP_SLOT_DOI, 0}},
    {"TI", .role = {TP_SLOT_TITLE, 0}},
    {"AB", .role = {TP_SLOT_ABSTRACT, 0}},
    {"PY", .role = {TP_SLOT_YEAR, 0}},
    {"EA", .role = {TP_SLOT_YEAR, 1}},
    {"EY", .role = {TP_SLOT_YEAR, 2}},
    {"AF", .role = {TP_SLOT_AUTHORS, 0}, .by_line = TRUE},
    {"AU", .role = {TP_SLOT_AUTHORS, 1}, .by_line = TRUE},
    {"SO", .role = {TP_SLOT_JOURNAL, 0}},
    {"VL", .role = {TP_SLOT_VOLUME, 0}},
    {"IS", .role = {TP_SLOT_ISSUE, 0}},
    {"BP", .role = {TP_SLOT_PAGES, 0}},
    {"EP", .role = {TP_SLOT_LAST_PAGE, 0}},
    {"DT", .role = {TP_SLOT_TYPE, 0}},
    {"DE", .role = {TP_SLOT_KEYWORDS, 0}},
    {"ID", .role = {TP_SLOT_KEYWORDS, 1}},
    {.tag = ""},
};

static const tp_tagging tagging = {tp_split_spaced, "PT", "ER", tags, NULL};

const tp_format tp_wos_format = TP_TAGGED_FORMAT(&tagging);
