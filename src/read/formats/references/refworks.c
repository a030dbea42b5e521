/* RefWorks' tagged text. */
#include "read/syntax/tagged.h"

static const tp_tag tags[] = {
    {"ID", .role = {TP_SLOT_LOCAL_ID, 0}},
    {"T1", .role = {TP_SLOT_TITLE, 0}},
    {"AB", .role = {TP_SLOT_ABSTRACT, 0}},
    {"A1", .role = {TP_SLOT_AUTHORS, 0}, .read = tp_read_list},
    {"YR", .role = {TP_SLOT_YEAR, 0}},
    {"JF", .role = {TP_SLOT_JOURNAL, 0}},
    {"JO", .role = {TP_SLOT_JOURNAL, 1}},
    {"VO", .role = {TP_SLOT_VOLUME, 0}},
    {"IS", .role = {TP_SLOT_ISSUE, 0}},
    {"SP", .role = {TP_SLOT_PAGES, 0}},
    {"OP", .role = {TP_SLOT_LAST_PAGE, 0}},
    {"DO", .role = {TP_SLOT_DOI, 0}},
    {"K1", .role = {TP_SLOT_KEYWORDS, 0}, .read = tp_read_list},
    {"OT", .role = {TP_SLOT_TITLE, 1}},
    {"UL", .role = {TP_SLOT_DOI, 1}, .read = tp_read_leading_doi},
    {"LK", .role = {TP_SLOT_DOI, 1}, .read = tp_read_leading_doi},
    {.tag = ""},
};

static const tp_tagging tagging = {tp_split_spaced, "RT", NULL, tags, NULL};

const tp_format tp_refworks_format = TP_TAGGED_FORMAT(&tagging);
