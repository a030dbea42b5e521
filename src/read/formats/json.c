/* JSON Lines, a JSON array, or any series of objects. json-c parses one record at a time. */
#include <errno.h>

#include "read/bounds.h"
#include "read/syntax/inverted.h"
#include "read/syntax/object.h"

enum {
    LONG_NUMBER = 19, /* digits */
};

typedef gboolean (*record_visitor)(tp_piece *piece, json_object *record, gboolean alone,
                                   size_t *count);

/* People leave comments, and the fences of a Markdown block, between records. */
static gboolean skip_remark(tp_span *rest)
{
    tp_span line;
    return (tp_starts(*rest, "//") || tp_starts(*rest, "```") || tp_starts(*rest, "#")) &&
           tp_next_line(rest, &line);
}

static gboolean starts_like_json(tp_span head)
{
    gboolean listed = tp_skip(&head, "[");
    head = tp_trim(head);
    if (!tp_skip(&head, "{"))
        return listed && (tp_is(head, "]") || (tp_starts(head, "\"") && tp_find(head, "\",")));
    head = tp_trim(head);
    return tp_starts(head, "\"") || tp_starts(head, "}");
}

static gboolean probe_json(tp_file *file, tp_span head)
{
    if (!tp_is_one_of(tp_span_of(file->extension), "json|jsonl|ndjson"))
        return starts_like_json(head);
    while (skip_remark(&head))
        head = tp_trim(head);
    return tp_starts(head, "{") || tp_starts(head, "[");
}

/* Where the last whole object or string ends that lies in no object; counts the values. */
static const char *scan(tp_span bytes, size_t *values)
{
    const char *cut = NULL;
    size_t depth = 0;
    for (const char *at = bytes.at; at < bytes.end; at++) {
        if (*at == '"' && (at = tp_json_string_end(at + 1, bytes.end)) == bytes.end)
            break;
        *values += *at == '{' ? TP_JSON_OBJECT_COST : *at == ',' || *at == '[';
        depth += *at == '{';
        depth -= *at == '}' && depth;
        if (!depth && (*at == '}' || *at == '"'))
            cut = at + 1;
    }
    return cut;
}

static const char *cut_json(const void *file, tp_span bytes)
{
    size_t values = 0;
    return scan(bytes, &values);
}

static gboolean probe_lines(tp_file *file, tp_span head)
{
    tp_span line, rest = head;
    return tp_starts(head, "{") && probe_json(file, head) && tp_next_line(&rest, &line) &&
           cut_json(file, line) == tp_trim(line).end;
}

/* A line that starts an object starts a record, unless a later record is spread over lines. */
static const char *cut_lines(const void *file, tp_span bytes)
{
    const char *last = tp_find_last(bytes, "\n{");
    return last && tp_ends(tp_trim((tp_span){bytes.at, last}), "}") ? last + 1
                                                                    : cut_json(file, bytes);
}

/* A bare list of timed segments, as faster-whisper and YouTube's transcripts are saved. */
static gboolean probe_speech(tp_file *file, tp_span head)
{
    if (!tp_skip(&head, "[") || !tp_starts(tp_trim(head), "{") || file->options->text_fields)
        return FALSE;
    tp_span first = {head.at, tp_until(head, '}')};
    return tp_find(first, "\"text\":") && tp_find(first, "\"start\":") &&
           !tp_find(first, "\"title\":") &&
           (tp_find(first, "\"end\":") || tp_find(first, "\"duration\":")) &&
           tp_count_byte(first, '{') == 1 + (tp_find(first, "\"words\":") != NULL);
}

/* Passes what may lie between records. */
static void skip_punctuation(tp_span *rest, long *opened)
{
    for (;; rest->at++) {
        tp_skip(rest, "\xef\xbb\xbf");
        while (skip_remark(rest))
            continue;
        if (tp_span_empty(*rest) || !strchr(" \t\r\n,[]", *rest->at))
            return;
        *opened += (*rest->at == '[') - (*rest->at == ']');
    }
}

static gboolean fail_to_parse(tp_piece *piece, json_tokener *tokener, tp_span rest)
{
    enum json_tokener_error fault = json_tokener_get_error(tokener);
    if (fault == json_tokener_continue)
        return tp_piece_fail(piece, rest.at, "this JSON record never ends, or the file is cut off");
    if (fault == json_tokener_error_depth)
        return tp_piece_fail(piece, rest.at, "JSON is nested more than %d deep, which is the limit",
                             TP_MOST_NESTING);
    const char *at = tp_span_first(rest, json_tokener_get_parse_end(tokener)).end;
    return tp_piece_fail(piece, piece->file->format->cut == cut_lines ? rest.at : at,
                         "not valid JSON (%s)",
                         fault ? json_tokener_error_desc(fault) : "expected an object");
}

static gboolean visit_value(tp_piece *piece, json_object *value, gboolean alone,
                            record_visitor visit, size_t *count)
{
    json_object *records = tp_object_records(piece->file, value, alone);
    if (!records)
        return visit(piece, value, alone, count);
    for (size_t i = 0; i < json_object_array_length(records); i++)
        if (!visit(piece, json_object_array_get_idx(records, i), FALSE, count))
            return FALSE;
    return TRUE;
}

/* Stops early, without an error, if `visit` returns FALSE. */
static gboolean parse_records(tp_piece *piece, record_visitor visit, size_t *count)
{
    json_tokener *tokener = json_tokener_new_ex(TP_MOST_NESTING);
    if (!tokener)
        return tp_fail_memory(&piece->error);
    tp_span rest = piece->bytes;
    gboolean whole = !piece->file->format->cut; /* its list is one document */
    piece->opened = 0;
    for (gboolean more = TRUE, starved = FALSE; more;) {
        if (!whole)
            skip_punctuation(&rest, &piece->opened);
        if (tp_span_empty(rest))
            break;
        if (piece->opened > 0 && tp_skip(&rest, "null")) { /* a blank answer in a list */
            more = visit(piece, NULL, FALSE, count);
            continue;
        }
        json_tokener_reset(tokener);
        errno = 0;
        json_object *value = json_tokener_parse_ex(tokener, rest.at, (int)tp_span_length(rest));
        /* Out of memory, json-c reports success and stops within the record. */
        starved = starved || errno == ENOMEM;
        if (json_object_is_type(value, json_type_object) ||
            json_object_is_type(value, whole ? json_type_array : json_type_string)) {
            rest.at += json_tokener_get_parse_end(tokener);
            gboolean listed = piece->opened > 0;
            skip_punctuation(&rest, &piece->opened);
            gboolean alone =
                piece->first && piece->last && !*count && !listed && tp_span_empty(rest);
            more = visit_value(piece, value, alone, visit, count);
        } else if (starved) {
            more = tp_fail_memory(&piece->error);
        } else {
            piece->unreadable = !*count && json_tokener_get_error(tokener) == json_tokener_success;
            more = fail_to_parse(piece, tokener, rest);
        }
        json_object_put(value);
    }
    json_tokener_free(tokener);
    return !piece->error;
}

/* Looks at one byte in LONG_NUMBER, which any such run of digits must cover. */
static gboolean has_long_number(tp_span json)
{
    for (size_t i = 0; i < tp_span_length(json); i += LONG_NUMBER) {
        const char *start = json.at + i;
        if (!g_ascii_isdigit(*start))
            continue;
        while (start > json.at && g_ascii_isdigit(start[-1]))
            start--;
        if (tp_span_length(tp_digits((tp_span){start, json.end})) >= LONG_NUMBER)
            return TRUE;
    }
    return FALSE;
}

/* json-c clamps whole numbers to 64 bits, which would make long ids equal. The result is `json`
 * itself, or lies in the empty `room`. */
static tp_span with_long_numbers_quoted(tp_span json, tp_buffer *room)
{
    if (!has_long_number(json))
        return json;
    for (const char *at = json.at; at < json.end; at++) {
        if (*at == '"' && (at = tp_json_string_end(at + 1, json.end)) == json.end)
            break;
        if (*at != '-' && !g_ascii_isdigit(*at))
            continue;
        tp_span number = {at, at + strspn(at, "0123456789+-.eE")};
        if (tp_span_length(number) >= LONG_NUMBER && tp_all_digits((tp_span){at + 1, number.end})) {
            tp_put_span(room, (tp_span){json.at, at});
            tp_printf(room, "\"%.*s\"", (int)tp_span_length(number), at);
            json.at = number.end;
        }
        at = number.end - 1;
    }
    if (!room->length)
        return json;
    tp_put_span(room, json);
    return tp_span_in(room);
}

static gboolean each_record(tp_piece *piece, record_visitor visit, size_t *count)
{
    g_auto(tp_buffer) rewritten = {0};
    g_auto(tp_buffer) quoted = {0};
    tp_span original = piece->bytes;
    piece->bytes = with_long_numbers_quoted(tp_uninverted(original, &rewritten), &quoted);
    gboolean ok = tp_buffer_finish(&rewritten, &piece->error) &&
                  tp_buffer_finish(&quoted, &piece->error) &&
                  (rewritten.length <= TP_MOST_RECORD_BYTES ||
                   tp_piece_fail(piece, piece->bytes.at,
                                 "an abstract is longer than %d MiB, which is the limit",
                                 TP_MOST_RECORD_BYTES / TP_MIB)) &&
                  parse_records(piece, visit, count);
    piece->bytes = original;
    return ok;
}

static gboolean check_size(tp_piece *piece)
{
    size_t values = 0;
    /* Any longer piece is mostly one record. */
    if (tp_span_length(piece->bytes) > TP_MIB)
        scan(piece->bytes, &values);
    return values <= TP_MOST_JSON_VALUES ||
           tp_piece_fail(piece, piece->bytes.at,
                         "a JSON record holds more than %d values, which is the limit",
                         TP_MOST_JSON_VALUES);
}

static gboolean survey_record(tp_piece *piece, json_object *record, gboolean alone, size_t *count)
{
    tp_object_survey(piece, record);
    if (alone)
        piece->file->only_record = json_object_get(record);
    return ++*count < TP_SURVEYED_RECORDS;
}

static gboolean survey(tp_piece *piece)
{
    size_t count = 0;
    piece->file->columns = tp_columns_new(FALSE);
    return tp_check_text(piece, piece->bytes) && check_size(piece) &&
           each_record(piece, survey_record, &count) &&
           (!count || tp_columns_decide(piece->file->columns, count, piece));
}

static gboolean put_record(tp_piece *piece, json_object *record, gboolean alone, size_t *count)
{
    tp_object_put(piece, record);
    if (alone && !tp_filled(piece->builder, TP_SLOT_ID) &&
        !tp_is_one_of(tp_span_of(piece->file->extension), "|jsonl|ndjson"))
        tp_end_document(piece);
    else
        tp_end_record(piece->builder);
    ++*count;
    return TRUE;
}

static gboolean parse(tp_piece *piece)
{
    size_t count = 0;
    if (piece->file->only_record)
        return put_record(piece, piece->file->only_record, TRUE, &count);
    return check_size(piece) && each_record(piece, put_record, &count);
}

const tp_format tp_json_lines_format = {
    .probe = probe_lines, .cut = cut_lines, .survey = survey, .parse = parse};
const tp_format tp_json_format = {
    .probe = probe_json, .cut = cut_json, .survey = survey, .parse = parse};
const tp_format tp_json_speech_format = {.probe = probe_speech, .survey = survey, .parse = parse};
