/* EndNote's XML, which Zotero, Mendeley and review tools write too. */
#include "read/record/identifiers.h"
#include "read/syntax/xml.h"

enum {
    RECORD = 1,
    ACCESSION_NUMBER,
    DATABASE,
    LINK,
};

typedef struct {
    tp_builder *builder;
    gboolean from_pubmed;
} state;

static const tp_sax_rule rules[] = {
    {"record", TP_SAX_EVENT, .event = RECORD},
    {"titles/title", .role = {TP_SLOT_TITLE, 0}},
    {"titles/translated-title", .role = {TP_SLOT_TITLE, 1}},
    {"record/orig-pub", .role = {TP_SLOT_TITLE, 2}},
    {"record/abstract", .role = {TP_SLOT_ABSTRACT, 0}},
    {"dates/year", .role = {TP_SLOT_YEAR, 0}},
    {"pub-dates/date", .role = {TP_SLOT_YEAR, 1}},
    {"titles/secondary-title", .role = {TP_SLOT_JOURNAL, 0}},
    {"periodical/full-title", .role = {TP_SLOT_JOURNAL, 1}},
    {"authors/author", .role = {TP_SLOT_AUTHORS, 0}},
    {"record/volume", .role = {TP_SLOT_VOLUME, 0}},
    {"record/number|issue", .role = {TP_SLOT_ISSUE, 0}},
    {"record/pages", .role = {TP_SLOT_PAGES, 0}},
    {"keywords/keyword", .role = {TP_SLOT_KEYWORDS, 0}},
    {"work-type", .role = {TP_SLOT_TYPE, 0}},
    {"electronic-resource-num", .role = {TP_SLOT_DOI, 0}},
    {"accession-num", .role = {TP_SLOT_LOCAL_ID, 0}, .event = ACCESSION_NUMBER},
    {"rec-number", .role = {TP_SLOT_LOCAL_ID, 1}},
    {"remote-database-provider|remote-database-name", .event = DATABASE},
    {"related-urls/url", .event = LINK},
    {0},
};

static void close_element(void *data, int event, tp_span text)
{
    state *self = data;
    tp_builder *builder = self->builder;
    text = tp_trim(text);
    if (event == DATABASE) {
        self->from_pubmed = self->from_pubmed || tp_is_from_pubmed(text);
    } else if (event != RECORD) {
        if (!tp_all_digits(text))
            tp_fill(builder, TP_SLOT_PMID, text);
        tp_offer(builder, (tp_role){TP_SLOT_DOI, 1}, tp_leading_doi(text));
    } else {
        if (self->from_pubmed && builder->ranks[TP_SLOT_LOCAL_ID] == 0)
            tp_fill(builder, TP_SLOT_PMID, tp_span_in(&builder->values[TP_SLOT_LOCAL_ID]));
        tp_end_record(builder);
        self->from_pubmed = FALSE;
    }
}

static const tp_xml_kind kind = {
    "record", "auth-address|notes|foreign-keys",        "style",
    "",       {.rules = rules, .close = close_element},
};

static gboolean probe(tp_file *file, tp_span head)
{
    return tp_is_one_of(tp_xml_root(head), "xml|records") && tp_find(head, "<records") &&
           (tp_find(head, "<titles") || tp_find(head, "<ref-type"));
}

static gboolean parse(tp_piece *piece)
{
    state self = {.builder = piece->builder};
    return tp_parse_xml(&self, piece);
}

const tp_format tp_endnote_xml_format = TP_XML_FORMAT(probe, parse, &kind);
