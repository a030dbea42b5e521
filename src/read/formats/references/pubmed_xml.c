/* PubMed and MEDLINE XML: baseline and update files, and what E-utilities returns. */
#include "read/record/retraction.h"
#include "read/syntax/provenance.h"
#include "read/syntax/xml.h"

enum {
    WRAPPER = 1,
    CITATION,
    PMID,
    DELETED_PMID,
    DOI,
    AUTHOR,
    FAMILY_NAME,
    GIVEN_NAME,
    COMMENT,
    RETRACTION,
};

typedef struct {
    tp_builder *builder;
    gboolean wrapped; /* the citation's ids follow it, so its record ends later */
    guint version;
    tp_author author;
} state;

static const tp_sax_rule rules[] = {
    {"PubmedArticle|PubmedBookArticle", TP_SAX_EVENT, .event = WRAPPER},
    {"MedlineCitation|BookDocument", TP_SAX_EVENT, .event = CITATION},
    {"MedlineCitation|BookDocument/PMID", .event = PMID},
    {"DeleteCitation|DeleteDocument/PMID", .event = DELETED_PMID},
    {"Article|BookDocument/ArticleTitle", .role = {TP_SLOT_TITLE, 0}},
    {"VernacularTitle", .role = {TP_SLOT_TITLE, 1}},
    {"Book/BookTitle", .role = {TP_SLOT_TITLE, 2}},
    {"Abstract/AbstractText", .role = {TP_SLOT_ABSTRACT, 0}},
    {"math", .action = TP_SAX_SKIP},
    {"PubDate/Year|MedlineDate", .role = {TP_SLOT_YEAR, 0}},
    {"Journal/Title", .role = {TP_SLOT_JOURNAL, 0}},
    {"MedlineTA", .role = {TP_SLOT_JOURNAL, 1}},
    {"JournalIssue/Volume", .role = {TP_SLOT_VOLUME, 0}},
    {"JournalIssue/Issue", .role = {TP_SLOT_ISSUE, 0}},
    {"MedlinePgn", .role = {TP_SLOT_PAGES, 0}},
    {"PubmedData|PubmedBookData|BookDocument/ArticleIdList/ArticleId", .event = DOI},
    {"ELocationID", .event = DOI},
    {"Article|BookDocument/AuthorList/Author", TP_SAX_EVENT, .event = AUTHOR},
    {"Article|BookDocument/AuthorList/Author/LastName|CollectiveName", .event = FAMILY_NAME},
    {"Article|BookDocument/AuthorList/Author/ForeName|FirstName|Initials", .event = GIVEN_NAME},
    {"PublicationType", .role = {TP_SLOT_TYPE, 0}},
    {"CommentsCorrections", TP_SAX_EVENT, .event = COMMENT},
    {"CommentsCorrections/RefSource", .event = RETRACTION},
    {"DescriptorName", .role = {TP_SLOT_MESH, 0}},
    {"Keyword", .role = {TP_SLOT_KEYWORDS, 0}},
    {0},
};

static gboolean open_element(void *data, int event, const tp_sax *sax)
{
    state *self = data;
    if (event == WRAPPER)
        self->wrapped = TRUE;
    if (event == PMID || event == DELETED_PMID)
        self->version = MAX(1, (guint)tp_span_number(tp_sax_attribute(sax, "Version")));
    if (event == COMMENT)
        return tp_is(tp_sax_attribute(sax, "RefType"), "RetractionIn");
    if (event == DOI)
        return (tp_is(tp_sax_attribute(sax, "IdType"), "doi") ||
                tp_is(tp_sax_attribute(sax, "EIdType"), "doi")) &&
               !tp_is(tp_sax_attribute(sax, "ValidYN"), "N");
    return event != GIVEN_NAME || !self->author.given.length;
}

static void read_pmid(state *self, tp_span text)
{
    char version[12];
    tp_fill(self->builder, TP_SLOT_ID, text);
    tp_fill(self->builder, TP_SLOT_PMID, text);
    if (self->version > 1) {
        g_snprintf(version, sizeof version, "%u", self->version);
        tp_fill(self->builder, TP_SLOT_VERSION, tp_span_of(version));
    }
}

static void close_element(void *data, int event, tp_span text)
{
    state *self = data;
    if (event == FAMILY_NAME || event == GIVEN_NAME) {
        tp_put_span(event == FAMILY_NAME ? &self->author.family : &self->author.given, text);
    } else if (event == AUTHOR) {
        tp_offer_author(self->builder, &self->author);
    } else if (event == DOI) {
        tp_fill(self->builder, TP_SLOT_DOI, text);
    } else if (event == PMID) {
        read_pmid(self, text);
    } else if (event == DELETED_PMID) {
        tp_push(&self->builder->batch->deletions, tp_deletion, tp_span_number(tp_trim(text)),
                self->version);
    } else if (event == RETRACTION) {
        tp_read_retraction(self->builder, (tp_role){0}, text);
    } else if (event == WRAPPER || (event == CITATION && !self->wrapped)) {
        tp_end_record(self->builder);
        self->wrapped = FALSE;
    }
}

static const tp_xml_kind kind = {
    "PubmedArticle|PubmedBookArticle|MedlineCitation|BookDocument|DeleteCitation|DeleteDocument",
    "ReferenceList|AffiliationInfo|History|GrantList|ChemicalList|"
    "InvestigatorList|QualifierName|DateCompleted|DateRevised|DateCreated|ArticleDate|Identifier|"
    "OtherAbstract|CoiStatement|DataBankList|Sections|ISSN|ISOAbbreviation|Month|Day|StartPage|"
    "EndPage|Language|Country|NlmUniqueID|ISSNLinking|CitationSubset|PublicationStatus",
    "MeshHeading|MeshHeadingList|PublicationTypeList|KeywordList|Pagination|MedlineJournalInfo|"
    "CommentsCorrectionsList",
    "DescriptorName|Author|AuthorList|PublicationType|Keyword|AbstractText|MedlineCitation|Article|"
    "JournalIssue",
    {.rules = rules, .open = open_element, .close = close_element},
};

static gboolean probe(tp_file *file, tp_span head)
{
    tp_span root = tp_xml_root(head);
    return tp_is_one_of(root, "PubmedArticleSet|PubmedBookArticleSet|MedlineCitationSet") ||
           (tp_starts(head, "<?xml") &&
            tp_span_empty(root) && /* a very long query can push the root past the head */
            tp_find(head, TP_PROVENANCE_OPENING)) ||
           (!tp_span_empty(root) &&
            (tp_find(head, "<MedlineCitation") || tp_find(head, "<BookDocument")));
}

static gboolean survey(tp_piece *piece)
{
    piece->file->remark = tp_describe_provenance(piece->file->name, piece->bytes);
    return TRUE;
}

static gboolean parse(tp_piece *piece)
{
    state self = {.builder = piece->builder};
    gboolean ok = tp_parse_xml(&self, piece);
    tp_author_clear(&self.author);
    return ok;
}

const tp_format tp_pubmed_xml_format = {probe, tp_cut_xml, survey, parse, TRUE, &kind};
