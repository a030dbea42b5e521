/* The two tagged texts of CNKI and other Chinese databases: CNKI's own, with lines such as
 * "Title-题名: ...", and NoteExpress's, with lines such as "{Title}: ...". */
#include "read/syntax/tagged.h"

enum {
    LONGEST_LABEL = 48,
};

/* The tag is the label's English half. */
static gboolean split_cnki(tp_span line, tp_span *tag, tp_span *value)
{
    tp_span label = tp_span_first(line, LONGEST_LABEL);
    *tag = (tp_span){label.at, label.at};
    while (tag->end < label.end && g_ascii_isalpha(*tag->end))
        tag->end++;
    label.at = tag->end;
    if (tp_span_empty(*tag) || !tp_skip(&label, "-") || tp_span_empty(label) ||
        !(*label.at & 0x80 || tp_is_one_of(*tag, "DOI|ISSN|ISBN|CN|URL")))
        return FALSE;
    const char *colon = tp_until(label, ':'), *wide = tp_find((tp_span){label.at, colon}, "：");
    *value = (tp_span){wide ? wide : colon, line.end};
    return tp_skip(value, ":") || tp_skip(value, "：");
}

static gboolean split_noteexpress(tp_span line, tp_span *tag, tp_span *value)
{
    if (!tp_skip(&line, "{"))
        return FALSE;
    *tag = (tp_span){line.at, tp_until(tp_span_first(line, LONGEST_LABEL), '}')};
    *value = (tp_span){tag->end, line.end};
    return tp_skip(value, "}:") || tp_skip(value, "}：");
}

/* CNKI also calls a count of pages "PageCount". */
static void read_page_range(tp_builder *builder, tp_role role, tp_span value)
{
    if (tp_has(value, '-'))
        tp_offer(builder, role, value);
}

static const tp_tag tags[] = {
    {"Title", .role = {TP_SLOT_TITLE, 0}},
    {"Summary", .role = {TP_SLOT_ABSTRACT, 0}},
    {"Abstract", .role = {TP_SLOT_ABSTRACT, 0}},
    {"Author", .role = {TP_SLOT_AUTHORS, 0}, .read = tp_read_list},
    {"Keyword", .role = {TP_SLOT_KEYWORDS, 0}, .read = tp_read_list},
    {"Keywords", .role = {TP_SLOT_KEYWORDS, 0}, .read = tp_read_list, .by_line = TRUE},
    {"Journal", .role = {TP_SLOT_JOURNAL, 0}},
    {"Source", .role = {TP_SLOT_JOURNAL, 1}},
    {"Secondary Title", .role = {TP_SLOT_JOURNAL, 2}},
    {"Year", .role = {TP_SLOT_YEAR, 0}},
    {"PubTime", .role = {TP_SLOT_YEAR, 1}},
    {"Date", .role = {TP_SLOT_YEAR, 1}},
    {"Volume", .role = {TP_SLOT_VOLUME, 0}},
    {"Roll", .role = {TP_SLOT_VOLUME, 0}},
    {"Issue", .role = {TP_SLOT_ISSUE, 0}},
    {"Period", .role = {TP_SLOT_ISSUE, 0}},
    {"Pages", .role = {TP_SLOT_PAGES, 0}},
    {"Page", .role = {TP_SLOT_PAGES, 0}},
    {"PageCount", .role = {TP_SLOT_PAGES, 1}, .read = read_page_range},
    {"DOI", .role = {TP_SLOT_DOI, 0}},
    {"Reference Type", .role = {TP_SLOT_TYPE, 0}},
    {.tag = ""},
};

/* Users choose CNKI's fields. The title is always there, and before all others that are read. */
static const tp_tagging cnki = {split_cnki, "Title", NULL, tags, NULL};
static const tp_tagging noteexpress = {split_noteexpress, "Reference Type", NULL, tags, NULL};

const tp_format tp_cnki_format = TP_TAGGED_FORMAT(&cnki);
const tp_format tp_noteexpress_format = TP_TAGGED_FORMAT(&noteexpress);
