/* JATS, the XML of PubMed Central and many publishers. The text is the abstract, then the body. */
#include "read/syntax/xml.h"

enum {
    ARTICLE = 1,
    ARTICLE_ID,
    ABSTRACT,
    BODY,
    DATE,
    YEAR,
    CONTRIBUTOR,
    NAME,
    FAMILY_NAME,
    GIVEN_NAME,
};

typedef struct {
    tp_builder *builder;
    tp_role id_role, year_role;
    gboolean in_main_abstract, has_main_abstract;
    tp_buffer text;
    tp_author author;
} state;

static const tp_sax_rule rules[] = {
    {"article", TP_SAX_EVENT, .event = ARTICLE},
    {"article-meta/article-id", .event = ARTICLE_ID},
    {"article-meta/title-group/article-title", .role = {TP_SLOT_TITLE, 0}},
    {"article-meta/abstract", .event = ABSTRACT},
    {"article/body", .event = BODY},
    {"article-meta/pub-date", TP_SAX_EVENT, .event = DATE},
    {"article-meta/pub-date/year|string-date", .event = YEAR},
    {"article-meta/permissions/copyright-year", .role = {TP_SLOT_YEAR, 1}},
    {"article-meta/volume", .role = {TP_SLOT_VOLUME, 0}},
    {"article-meta/issue", .role = {TP_SLOT_ISSUE, 0}},
    {"article-meta/fpage", .role = {TP_SLOT_PAGES, 0}},
    {"article-meta/elocation-id", .role = {TP_SLOT_PAGES, 1}},
    {"article-meta/lpage", .role = {TP_SLOT_LAST_PAGE, 0}},
    {"journal-title", .role = {TP_SLOT_JOURNAL, 0}},
    {"article-meta/kwd-group/kwd", .role = {TP_SLOT_KEYWORDS, 0}},
    {"article-meta/contrib-group/contrib", TP_SAX_EVENT, .event = CONTRIBUTOR},
    {"collab|collab-wrap/contrib-group|aff|address|email", .action = TP_SAX_SKIP},
    {"contrib|name-alternatives/name|string-name", .event = NAME},
    {"contrib|name-alternatives/name|string-name/surname", .event = FAMILY_NAME},
    {"contrib|name-alternatives/name|string-name/given-names", .event = GIVEN_NAME},
    {"contrib|collab-alternatives|collab-wrap/collab|collab-name", .event = NAME},
    {"sub-article|response|back|floats-group|ref-list|title|label|xref|object-id|fn|fig|table-wrap|"
     "supplementary-material|math|tex-math|disp-formula",
     .action = TP_SAX_SKIP},
    {"p|sec|list-item|def-item|disp-quote", .action = TP_SAX_BLOCK},
    {"break|term|td|th", .action = TP_SAX_SPACE},
    {0},
};

/* A date of release or of a correction can be years after that of publication. */
static int date_rank(const tp_sax *sax)
{
    static const char published[] =
        "|pub|ppub|epub|epub-ppub|collection|issue|original-publication|publication";
    return tp_is_one_of(tp_sax_attribute(sax, "pub-type"), published) &&
                   tp_is_one_of(tp_sax_attribute(sax, "date-type"), published)
               ? 0
               : 2;
}

static gboolean is_named(const tp_author *author)
{
    return author->family.length || author->given.length;
}

static gboolean open_element(void *data, int event, const tp_sax *sax)
{
    state *self = data;
    if (event == ARTICLE) {
        self->text.length = self->has_main_abstract = 0;
    } else if (event == ARTICLE_ID) {
        tp_span type = tp_sax_attribute(sax, "pub-id-type");
        self->id_role = tp_is(type, "pmid")  ? (tp_role){TP_SLOT_PMID, 0}
                        : tp_is(type, "doi") ? (tp_role){TP_SLOT_DOI, 0}
                                             : (tp_role){TP_SLOT_LOCAL_ID, !tp_starts(type, "pmc")};
    } else if (event == ABSTRACT) {
        self->in_main_abstract = tp_is_one_of(tp_sax_attribute(sax, "abstract-type"),
                                              "|structured|main|abstract|normal");
        return !self->has_main_abstract;
    } else if (event == DATE) {
        self->year_role = (tp_role){TP_SLOT_YEAR, date_rank(sax)};
        tp_offer(self->builder, self->year_role, tp_sax_attribute(sax, "iso-8601-date"));
    } else if (event == NAME) {
        return !is_named(&self->author); /* the first of its spellings */
    } else if (event == CONTRIBUTOR) {
        return tp_is_one_of(tp_sax_attribute(sax, "contrib-type"), "|author");
    }
    return TRUE;
}

/* Of teasers, highlights and lay summaries, the longest serves if there is no main abstract. */
static void keep_abstract(state *self, tp_span text)
{
    text = tp_trim(text);
    if (tp_span_empty(text) ||
        (!self->in_main_abstract && tp_span_length(text) <= self->text.length))
        return;
    self->has_main_abstract = self->in_main_abstract;
    self->text.length = 0;
    tp_put_span(&self->text, text);
}

static void close_element(void *data, int event, tp_span text)
{
    state *self = data;
    if (event == ARTICLE_ID) {
        tp_offer(self->builder, self->id_role, text);
    } else if (event == ABSTRACT) {
        keep_abstract(self, text);
    } else if (event == BODY) {
        tp_put(&self->text, "\n\n");
        tp_put_span(&self->text, text);
    } else if (event == YEAR) {
        tp_offer(self->builder, self->year_role, text);
    } else if (event == NAME && !is_named(&self->author)) {
        tp_put_span(&self->author.family, text);
    } else if (event == FAMILY_NAME || event == GIVEN_NAME) {
        tp_put_span(event == FAMILY_NAME ? &self->author.family : &self->author.given, text);
    } else if (event == CONTRIBUTOR) {
        tp_offer_author(self->builder, &self->author);
    } else if (event == ARTICLE) {
        tp_fill(self->builder, TP_SLOT_TEXT, tp_span_in(&self->text));
        tp_end_record(self->builder);
    }
}

static const tp_xml_kind kind = {
    "article",
    "back|sub-article|table-wrap|floats-group",
    "",
    "",
    {.rules = rules, .open = open_element, .close = close_element},
};

static gboolean probe(tp_file *file, tp_span head)
{
    tp_span root = tp_xml_root(head);
    return tp_is(root, "pmc-articleset") ||
           (!tp_span_empty(root) && tp_find(head, "<article-meta"));
}

static gboolean parse(tp_piece *piece)
{
    state self = {.builder = piece->builder};
    gboolean ok = tp_parse_xml(&self, piece) && tp_buffer_finish(&self.text, &piece->error);
    tp_buffer_clear(&self.text);
    tp_author_clear(&self.author);
    return ok;
}

const tp_format tp_jats_format = TP_XML_FORMAT(probe, parse, &kind);
