/* EndNote's tagged text (.enw), which Google Scholar and many publishers offer. */
#include "read/syntax/tagged.h"

static gboolean split(tp_span line, tp_span *tag, tp_span *value)
{
    *tag = tp_span_first(line, 2);
    *value = (tp_span){tag->end, line.end};
    return tp_span_length(line) > 2 && line.at[0] == '%' && line.at[1] > ' ' && line.at[2] == ' ';
}

static const tp_tag tags[] = {
    {"%T", .role = {TP_SLOT_TITLE, 0}},
    {"%Q", .role = {TP_SLOT_TITLE, 1}},
    {"%(", .role = {TP_SLOT_TITLE, 2}},
    {"%X", .role = {TP_SLOT_ABSTRACT, 0}},
    {"%A", .role = {TP_SLOT_AUTHORS, 0}, .by_line = TRUE},
    {"%D", .role = {TP_SLOT_YEAR, 0}},
    {"%J", .role = {TP_SLOT_JOURNAL, 0}},
    {"%B", .role = {TP_SLOT_JOURNAL, 1}},
    {"%V", .role = {TP_SLOT_VOLUME, 0}},
    {"%N", .role = {TP_SLOT_ISSUE, 0}},
    {"%P", .role = {TP_SLOT_PAGES, 0}},
    {"%R", .role = {TP_SLOT_DOI, 0}},
    {"%U", .role = {TP_SLOT_DOI, 1}, .read = tp_read_leading_doi},
    {"%K", .role = {TP_SLOT_KEYWORDS, 0}, .by_line = TRUE},
    {"%M", .role = {TP_SLOT_LOCAL_ID, 0}},
    {"%9", .role = {TP_SLOT_TYPE, 0}},
    {.tag = ""},
};

static const tp_tagging tagging = {split, "%0", NULL, tags, NULL};

const tp_format tp_endnote_tagged_format = TP_TAGGED_FORMAT(&tagging);
