#include "read/syntax/tagged.h"

#include "read/record/identifiers.h"

enum {
    FEW_LINES_ABOVE = 30,
    MOST_LINES_ABOVE = 300, /* a search's whole history may stand there */
    TAG_ROOM = 8,           /* characters that hold any tag and what sets it apart */
};

/* Joined files have byte-order marks within, and pasted text has other spaces and dashes. */
static gboolean split(const tp_tagging *tagging, tp_span line, tp_span *tag, tp_span *value)
{
    if (tp_starts(line, "\xef\xbb\xbf"))
        line.at += 3;
    if (tagging->split(line, tag, value))
        return TRUE;
    char plain[TAG_ROOM];
    const char *origins[TAG_ROOM + 1];
    size_t length = 0;
    tp_span rest = line;
    for (; length < TAG_ROOM && rest.at < rest.end; length++) {
        origins[length] = rest.at;
        if (*rest.at & 0x80 && (tp_skip(&rest, "\u00a0") || tp_skip(&rest, "–")))
            plain[length] = *origins[length] == '\xc2' ? ' ' : '-';
        else
            plain[length] = *rest.at++;
    }
    origins[length] = rest.at;
    if (rest.at == line.at + length ||
        !tagging->split((tp_span){plain, plain + length}, tag, value))
        return FALSE;
    *tag = (tp_span){origins[tag->at - plain], origins[tag->end - plain]};
    *value = (tp_span){origins[value->at - plain], line.end};
    return TRUE;
}

static inline const char *line_end(tp_span text)
{
    for (; tp_span_length(text) >= 16; text.at += 16) {
        tp_bytes16 bytes = tp_load16(text.at);
        unsigned ends = TP_BITS((bytes == '\n') | (bytes == '\r'));
        if (ends)
            return text.at + __builtin_ctz(ends);
    }
    while (text.at < text.end && *text.at != '\n' && *text.at != '\r')
        text.at++;
    return text.at;
}

/* Exporters mix their line ends, so a CR alone ends a line too. */
static inline gboolean next_line(tp_span *rest, tp_span *line)
{
    if (tp_span_empty(*rest))
        return FALSE;
    *line = (tp_span){rest->at, line_end(*rest)};
    rest->at = line->end;
    rest->at += tp_starts(*rest, "\r\n") ? 2 : !tp_span_empty(*rest);
    return TRUE;
}

/* Most lines differ at once, which spares measuring the name. */
static inline gboolean is_tag(tp_span tag, const char *name)
{
    return name && *tag.at == *name && tp_is(tag, name);
}

static const tp_tag *find_tag(const tp_tagging *tagging, tp_span tag)
{
    char padded[sizeof tagging->tags->tag] = "";
    memcpy(padded, tag.at, MIN(tp_span_length(tag), sizeof padded - 1));
    for (const tp_tag *known = tagging->tags; *known->tag; known++)
        if (memcmp(known->tag, padded, sizeof padded) == 0)
            return known;
    return NULL;
}

/* The file matches if an opening tag is followed by known tags or the closing one. A loose format
 * needs only known tags and the closing one. Far from the top, two records must match, since a
 * text could be quoting one. */
gboolean tp_probe_tagged(tp_file *file, tp_span head)
{
    const tp_tagging *tagging = file->format->kind;
    int lines = 0, opened = 0, closed = 0, known = 0;
    for (tp_span line, tag, value; lines < MOST_LINES_ABOVE && next_line(&head, &line);) {
        if (tp_span_empty(tp_trim(line)))
            continue;
        gboolean tagged = split(tagging, line, &tag, &value);
        opened += tagged && is_tag(tag, tagging->opening);
        lines += !opened && !known;
        if (!tagged || !(opened || tagging->loose))
            continue;
        known += find_tag(tagging, tag) != NULL;
        closed += is_tag(tag, tagging->closing) && (opened || known >= 2);
        int records = MAX(known >= 2 ? opened : 0, closed);
        if (records > (lines >= FEW_LINES_ABOVE))
            return TRUE;
        if (is_tag(tag, tagging->closing) && !opened)
            known = 0;
    }
    return FALSE;
}

/* The last whole line with that tag, or an empty span at NULL. */
static tp_span find_last_line(const tp_tagging *tagging, tp_span bytes, const char *wanted)
{
    tp_span found = {0};
    const char *end = tp_cut_lines(NULL, bytes), *start;
    for (; !found.at && end && (start = tp_cut_lines(NULL, (tp_span){bytes.at, end - 1}));
         end = start)
        for (tp_span rest = {start, end}, line, tag, value; next_line(&rest, &line);)
            if (split(tagging, line, &tag, &value) && tp_is(tag, wanted))
                found = (tp_span){line.at, rest.at};
    return found;
}

const char *tp_cut_tagged(const void *file, tp_span bytes)
{
    const tp_tagging *tagging = ((const tp_file *)file)->format->kind;
    const char *end = tagging->loose ? find_last_line(tagging, bytes, tagging->closing).end : NULL;
    return end ? end : find_last_line(tagging, bytes, tagging->opening).at;
}

static void end_field(tp_piece *piece, const tp_tag *field)
{
    if (field && field->read)
        field->read(piece->builder, field->role, tp_trim(tp_span_in(piece->scratch)));
    else if (field)
        tp_offer(piece->builder, field->role, tp_span_in(piece->scratch));
    piece->scratch->length = 0;
}

static void end_record(tp_piece *piece, tp_span record)
{
    const tp_tagging *tagging = piece->file->format->kind;
    if (tagging->finish)
        tagging->finish(piece->builder, record);
    tp_end_record(piece->builder);
}

/* Without a closing tag, a cut shows only as a last line or record that stops short. */
static gboolean seems_cut(const tp_piece *piece, tp_span record)
{
    const tp_tagging *tagging = piece->file->format->kind;
    return !strchr("\n\r.", record.end[-1]) ||
           (tagging->lacks_end &&
            tagging->lacks_end((tp_span){piece->bytes.at, record.at}, record));
}

/* Ends the record that is still open at the end of the piece. */
static gboolean end_piece(tp_piece *piece, const tp_tag *field, tp_span record)
{
    const tp_tagging *tagging = piece->file->format->kind;
    if (tagging->closing && piece->last)
        return tp_piece_fail(piece, record.at,
                             "this record has no closing %s, so the file is cut off",
                             tagging->closing);
    piece->seems_cut = piece->last && seems_cut(piece, record);
    end_field(piece, field);
    end_record(piece, record);
    return TRUE;
}

/* Passes over what some exporters write between a closing tag and the next blank line. */
static void skip_trailer(const tp_tagging *tagging, tp_span *rest)
{
    tp_span ahead = *rest, line, tag, value;
    while (next_line(&ahead, &line) && !tp_span_empty(tp_trim(line))) {
        if (!split(tagging, line, &tag, &value))
            continue;
        const tp_tag *field = find_tag(tagging, tag);
        if (is_tag(tag, tagging->opening) || is_tag(tag, tagging->closing) ||
            (field && (field->role.slot == TP_SLOT_TITLE || field->role.slot == TP_SLOT_ABSTRACT)))
            return;
    }
    *rest = ahead;
}

gboolean tp_parse_tagged(tp_piece *piece)
{
    const tp_tagging *tagging = piece->file->format->kind;
    const char *record = NULL;
    gboolean opened = FALSE; /* the record has had its opening tag */
    const tp_tag *field = NULL;
    tp_span rest = piece->bytes;
    if (!piece->first)
        skip_trailer(tagging, &rest);
    for (tp_span line, tag, value; next_line(&rest, &line);) {
        if (split(tagging, line, &tag, &value)) {
            end_field(piece, field);
            gboolean opens = is_tag(tag, tagging->opening), closes = is_tag(tag, tagging->closing);
            if (record && (closes || (opens && opened))) {
                end_record(piece, (tp_span){record, line.at});
                record = NULL;
                opened = FALSE;
            }
            if (closes)
                skip_trailer(tagging, &rest);
            opened = opened || opens;
            if (!record && (opens || (tagging->loose && !closes)))
                record = line.at;
            field = record ? find_tag(tagging, tag) : NULL;
            line = value;
        } else if (field && field->by_line) {
            end_field(piece, field);
        }
        if (field) {
            tp_put_span(piece->scratch, tp_trim(line));
            tp_put_char(piece->scratch, ' ');
        }
    }
    return !record || end_piece(piece, field, (tp_span){record, piece->bytes.end});
}

gboolean tp_split_medline(tp_span line, tp_span *tag, tp_span *value)
{
    if (tp_span_length(line) < 5 || line.at[4] != '-' || !g_ascii_isupper(line.at[0]) ||
        !g_ascii_isupper(line.at[1]) ||
        (tp_span_length(line) > 5 && line.at[5] > ' ' && !tp_starts(line, "PMID")))
        return FALSE;
    *tag = tp_trim(tp_span_first(line, 4));
    *value = (tp_span){line.at + 5, line.end};
    return TRUE;
}

void tp_read_descriptor(tp_builder *builder, tp_role role, tp_span value)
{
    tp_skip(&value, "*");
    tp_offer(builder, role, (tp_span){value.at, tp_until(value, '/')});
}

void tp_read_list(tp_builder *builder, tp_role role, tp_span value)
{
    for (tp_span part; tp_next_part(&value, ';', &part);) {
        for (const char *wide; (wide = tp_find(part, "；")); part.at = wide + strlen("；"))
            tp_offer(builder, role, (tp_span){part.at, wide});
        tp_offer(builder, role, part);
    }
}

void tp_read_leading_doi(tp_builder *builder, tp_role role, tp_span value)
{
    tp_span link;
    while (!tp_offer(builder, role, tp_leading_doi(value)) && tp_starts(value, "http"))
        tp_next_part(&value, ' ', &link);
}

gboolean tp_split_spaced(tp_span line, tp_span *tag, tp_span *value)
{
    *tag = tp_span_first(line, 2);
    *value = (tp_span){tag->end, line.end};
    return tp_span_length(line) >= 2 && g_ascii_isupper(line.at[0]) &&
           (g_ascii_isupper(line.at[1]) || g_ascii_isdigit(line.at[1])) &&
           (tp_span_empty(*value) || *value->at == ' ');
}

tp_span tp_tagged_value(tp_span record, const char *line_start)
{
    tp_span value = record;
    if (!tp_skip(&value, line_start + 1)) {
        const char *at = tp_find(record, line_start);
        value.at = at ? at + strlen(line_start) : record.end;
    }
    return tp_trim((tp_span){value.at, line_end(value)});
}
