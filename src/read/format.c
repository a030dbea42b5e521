#include "read/format.h"

extern const tp_format tp_pubmed_xml_format, tp_jats_format, tp_endnote_xml_format, tp_html_format,
    tp_json_lines_format, tp_json_format, tp_captions_format, tp_medline_format, tp_ris_format,
    tp_wos_format, tp_endnote_tagged_format, tp_pubmed_text_format, tp_bibtex_format,
    tp_lines_format, tp_embase_format, tp_csv_format, tp_markdown_format, tp_plain_format,
    tp_word_format, tp_nbib_format, tp_ovid_format, tp_refworks_format, tp_pubmed_summary_format,
    tp_json_speech_format, tp_cnki_format, tp_noteexpress_format, tp_news_format;

/* Those with the surest signs come first. */
static const tp_format *const formats[] = {
    &tp_pubmed_xml_format,     &tp_jats_format,        &tp_endnote_xml_format,
    &tp_html_format,           &tp_noteexpress_format, &tp_json_speech_format,
    &tp_json_lines_format,     &tp_json_format,        &tp_captions_format,
    &tp_medline_format,        &tp_ris_format,         &tp_wos_format,
    &tp_endnote_tagged_format, &tp_nbib_format,        &tp_ovid_format,
    &tp_refworks_format,       &tp_cnki_format,        &tp_pubmed_summary_format,
    &tp_pubmed_text_format,    &tp_bibtex_format,      &tp_lines_format,
    &tp_news_format,           &tp_embase_format,      &tp_csv_format,
    &tp_markdown_format,       &tp_plain_format,       NULL,
};

void tp_detect_format(tp_file *file, tp_member_kind kind, tp_span head)
{
    static const tp_format *const given[] = {[TP_MEMBER_SHEET] = &tp_csv_format,
                                             [TP_MEMBER_WORD] = &tp_word_format,
                                             [TP_MEMBER_PAGES] = &tp_plain_format};
    if (kind != TP_MEMBER_FILE) {
        gboolean by_row = kind == TP_MEMBER_SHEET && tp_embase_format.probe(file, head);
        file->format = by_row ? &tp_embase_format : given[kind];
        file->dialect = ',';
        return;
    }
    const tp_format *const *candidate = formats;
    while ((file->format = *candidate++) && !file->format->probe(file, tp_trim(head)))
        continue;
}

gboolean tp_piece_fail(tp_piece *piece, const char *at, const char *format, ...)
{
    if (piece->error)
        return FALSE;
    va_list arguments;
    va_start(arguments, format);
    piece->error = g_error_new_valist(TP_ERROR, TP_ERROR_INPUT, format, arguments);
    va_end(arguments);
    if (at)
        piece->error_line = 1 + tp_count_byte((tp_span){piece->bytes.at, at}, '\n');
    else
        g_prefix_error(&piece->error, "%s: ", piece->file->name);
    return FALSE;
}

gboolean tp_check_text(tp_piece *piece, tp_span text)
{
    const char *invalid = tp_find_invalid(text);
    return !invalid || tp_piece_fail(piece, invalid, "%s", tp_invalid_text_cause(*invalid));
}

gboolean tp_check_rows(tp_piece *piece, const tp_rows *rows)
{
    if (rows->failed)
        return tp_fail_memory(&piece->error);
    return !rows->unclosed || tp_piece_fail(piece, rows->row.at, TP_UNCLOSED_QUOTE);
}

void tp_end_document(tp_piece *piece)
{
    enum {
        LAST_RESORT = 100,
    };
    tp_builder *builder = piece->builder;
    tp_offer(builder, (tp_role){TP_SLOT_LOCAL_ID, LAST_RESORT}, tp_span_of(piece->file->label));
    tp_offer(builder, (tp_role){TP_SLOT_TITLE, LAST_RESORT}, tp_span_of(piece->file->stem));
    tp_end_record(builder);
}
