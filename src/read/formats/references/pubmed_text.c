/* PubMed's "Abstract (text)": paragraphs, whose order and first words say what they are. */
#include "read/format.h"
#include "read/record/retraction.h"
#include "read/record/tidy.h"

typedef enum {
    CITATION,
    TITLE,
    AUTHORS,
    ABSTRACT,
    AFTER_IDS,
} stage;

static const char *const asides[] = {
    "[Article in",
    "Author information:",
    "Author Information:",
    "Collaborators:",
    "Comment in",
    "Comment on\n",
    "Erratum in",
    "Erratum for\n",
    "Update in\n",
    "Update of\n",
    "Retraction in",
    "Retraction of\n",
    "Republished ",
    "Reprint in\n",
    "Reprint of\n",
    "Corrected and republished ",
    "Expression of concern ",
    "Summary for patients in",
    "Original report in",
    "Dataset described in",
    "Dataset use reported in",
    "Publisher:",
    "Plain Language Summary:",
    "Conflict of interest",
    "RETRACTED ARTICLE",
    "In: ",
    "©",
    "Copyright",
    "Published by ",
    "This article is protected",
};

static gboolean is_numbered(tp_span text)
{
    tp_span number = tp_digits(text);
    return !tp_span_empty(number) &&
           tp_is_one_of(tp_span_first((tp_span){number.end, text.end}, 2), ". |: ");
}

static gboolean probe(tp_file *file, tp_span head)
{
    const char *ids = is_numbered(head) ? tp_find(head, "\nPMID: ") : NULL;
    return ids && tp_count_byte((tp_span){head.at, ids}, '\n') >= 4;
}

static gboolean starts_ids(tp_span text)
{
    return tp_starts(text, "DOI: ") || tp_starts(text, "PMID: ") || tp_starts(text, "PMCID: ");
}

/* After a translated abstract, no blank line sets the ids apart. */
static gboolean ids_follow(tp_span rest)
{
    tp_span line;
    for (int i = 0; i < 3 && starts_ids(rest) && tp_next_line(&rest, &line); i++)
        if (tp_skip(&line, "PMID: ")) {
            tp_span after = tp_trim((tp_span){tp_digits(line).end, line.end});
            return tp_span_empty(after) || *after.at == '[';
        }
    return FALSE;
}

/* Takes the next run of lines that are not blank. */
static gboolean next_paragraph(tp_span *rest, tp_span *paragraph)
{
    *paragraph = (tp_span){0};
    for (tp_span line; tp_next_line(rest, &line);) {
        if (!tp_span_empty(tp_trim(line)))
            *paragraph = (tp_span){paragraph->at ? paragraph->at : line.at, line.end};
        else if (paragraph->at)
            break;
        if (paragraph->at && ids_follow(*rest) && !starts_ids(*paragraph))
            break;
    }
    return paragraph->at != NULL;
}

/* A record starts with the first numbered paragraph after the last one's PMID. */
static const char *cut(const void *file, tp_span bytes)
{
    for (const char *ids; (ids = tp_find_last(bytes, "\nPMID: ")); bytes.end = ids)
        for (tp_span rest = {ids, bytes.end}, paragraph; next_paragraph(&rest, &paragraph);)
            if (is_numbered(paragraph))
                return paragraph.at;
    return NULL;
}

static gboolean is_aside(tp_span paragraph)
{
    tp_span line, rest = paragraph;
    tp_next_line(&rest, &line);
    for (size_t i = 0; i < G_N_ELEMENTS(asides); i++) {
        tp_span aside = tp_span_of(asides[i]);
        /* One that ends in a newline could also begin a title, so it must fill its line. */
        if (*line.at == *aside.at &&
            (tp_ends(aside, "\n") ? tp_span_equal(tp_trim(line), tp_trim(aside))
                                  : tp_starts(line, aside.at)))
            return TRUE;
    }
    return FALSE;
}

/* As in "J Name. 2016 Jun 1;74(3):279-85. doi: ...". FALSE for a book, which opens with its title.
 */
static gboolean read_citation(tp_builder *builder, tp_span text)
{
    const char *stop = text.at;
    while ((stop = tp_find((tp_span){stop, text.end}, ". ")) &&
           tp_span_length(tp_digits((tp_span){stop + 2, text.end})) != 4)
        stop++;
    if (!stop)
        return FALSE;
    tp_span rest = {stop + 2, text.end};
    tp_fill(builder, TP_SLOT_JOURNAL, (tp_span){text.at, stop});
    tp_fill(builder, TP_SLOT_YEAR, tp_digits(rest));
    rest.end = tp_until(rest, '.');
    if (!tp_has(rest, ';'))
        return TRUE;
    tp_span volume = {tp_until(rest, ';') + 1, rest.end};
    const char *colon = tp_until(volume, ':'),
               *bracket = tp_until((tp_span){volume.at, colon}, '(');
    tp_fill(builder, TP_SLOT_VOLUME, (tp_span){volume.at, bracket});
    if (bracket < colon)
        tp_fill(builder, TP_SLOT_ISSUE,
                (tp_span){bracket + 1, tp_until((tp_span){bracket, colon}, ')')});
    if (colon < rest.end)
        tp_fill(builder, TP_SLOT_PAGES, (tp_span){colon + 1, rest.end});
    return TRUE;
}

/* As in "Reed BA(1), Lenz DE(1)(2)." */
static void read_authors(tp_builder *builder, tp_span text)
{
    text.end -= tp_ends(text, ".");
    for (const char *comma; text.at < text.end && *text.at != '['; text.at = comma + 1) {
        comma = tp_until(text, ',');
        tp_fill(builder, TP_SLOT_AUTHORS,
                (tp_span){text.at, tp_until((tp_span){text.at, comma}, '(')});
        if (comma == text.end)
            break;
    }
}

static gboolean read_ids(tp_builder *builder, tp_span paragraph)
{
    if (!starts_ids(paragraph))
        return FALSE;
    if (tp_starts(paragraph, "DOI: "))
        tp_fill(builder, TP_SLOT_DOI, paragraph);
    for (tp_span line; tp_next_line(&paragraph, &line);)
        if (tp_skip(&line, "PMID: "))
            tp_fill(builder, TP_SLOT_PMID, tp_digits(line));
    return TRUE;
}

static void read_retraction(tp_builder *builder, tp_span paragraph)
{
    tp_span heading;
    if (!tp_next_line(&paragraph, &heading))
        return;
    if (tp_is(heading, "Retraction in"))
        tp_read_retraction(builder, (tp_role){0}, paragraph);
    else if (tp_is(heading, "Retraction of"))
        tp_fill(builder, TP_SLOT_TYPE, tp_span_of("Retraction of Publication"));
    else if (tp_is(heading, "RETRACTED ARTICLE"))
        tp_fill(builder, TP_SLOT_TYPE, tp_span_of(TP_RETRACTED_TYPE));
}

static stage read_paragraph(tp_piece *piece, stage now, tp_span paragraph)
{
    enum {
        LONGEST_REMARK = 400, /* after the abstract, anything shorter is the publisher's */
    };
    tp_builder *builder = piece->builder;
    if (read_ids(builder, paragraph))
        return tp_filled(builder, TP_SLOT_PMID) ? AFTER_IDS : now;
    if (tp_starts(paragraph, "In: "))
        tp_fill(builder, TP_SLOT_YEAR, paragraph);
    if (now != AFTER_IDS)
        read_retraction(builder, paragraph);
    if (now == AFTER_IDS ||
        (now == TITLE ? tp_is(paragraph, "RETRACTED ARTICLE") : is_aside(paragraph)))
        return now;
    piece->scratch->length = 0;
    tp_put_tidy(piece->scratch, paragraph, FALSE);
    tp_span text = tp_span_in(piece->scratch);
    if (now == CITATION && read_citation(builder, text))
        return TITLE;
    if (now <= TITLE) {
        tp_fill(builder, TP_SLOT_TITLE, text);
        return AUTHORS;
    }
    if (now == AUTHORS)
        read_authors(builder, text);
    else if (!tp_filled(builder, TP_SLOT_ABSTRACT) || tp_span_length(text) > LONGEST_REMARK)
        tp_fill(builder, TP_SLOT_ABSTRACT, text);
    return ABSTRACT;
}

static gboolean parse(tp_piece *piece)
{
    const char *record = NULL;
    stage now = AFTER_IDS;
    for (tp_span rest = piece->bytes, paragraph; next_paragraph(&rest, &paragraph);) {
        paragraph = tp_trim(paragraph);
        if (now == AFTER_IDS && is_numbered(paragraph)) {
            if (record)
                tp_end_record(piece->builder);
            record = paragraph.at;
            paragraph.at = tp_digits(paragraph).end + 2;
            now = CITATION;
        }
        now = read_paragraph(piece, now, paragraph);
    }
    if (now != AFTER_IDS)
        return tp_piece_fail(piece, record, "this record has no PMID line, so the file is cut off");
    if (record)
        tp_end_record(piece->builder);
    return TRUE;
}

/* "Summary (text)" has one paragraph for each record, in which nothing marks the title. */
static gboolean probe_summary(tp_file *file, tp_span head)
{
    tp_span first;
    return is_numbered(head) && *tp_digits(head).end == ':' && next_paragraph(&head, &first) &&
           (tp_find(first, "PMID:") || ids_follow(head));
}

static gboolean refuse_summary(tp_piece *piece)
{
    piece->unreadable = TRUE;
    return tp_piece_fail(piece, NULL,
                         "PubMed's \"Summary (text)\" holds no abstracts; save the search again in "
                         "the format \"PubMed\"");
}

const tp_format tp_pubmed_summary_format = {
    .probe = probe_summary, .cut = tp_cut_lines, .survey = refuse_summary};
const tp_format tp_pubmed_text_format = {.probe = probe, .cut = cut, .parse = parse};
