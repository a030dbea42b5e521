#include "read/syntax/object.h"

#include "read/syntax/inverted.h"
#include "read/syntax/turns.h"

enum {
    LONGEST_PATH = 128,
    DEEPEST_FIELD = 3,
};

typedef struct {
    tp_piece *piece;
    gboolean surveying;
    size_t part;
    char path[LONGEST_PATH]; /* keys joined by dots, as OpenAlex's CSV names its columns */
} walk;

static gboolean is(json_object *value, json_type type)
{
    return json_object_is_type(value, type);
}

static tp_span text_of(json_object *value)
{
    const char *text = json_object_get_string(value);
    if (is(value, json_type_string))
        return (tp_span){text, text + json_object_get_string_len(value)};
    return tp_span_of(text ? text : "");
}

static gboolean is_scalar(json_object *value)
{
    return !is(value, json_type_object) && !is(value, json_type_array);
}

static gboolean holds_objects(json_object *value)
{
    return is(value, json_type_array) && is(json_object_array_get_idx(value, 0), json_type_object);
}

static gboolean is_timed_segment(json_object *value)
{
    return json_object_object_get(value, "text") && !json_object_object_get(value, "title") &&
           (json_object_object_get(value, "start") || json_object_object_get(value, "timestamps") ||
            json_object_object_get(value, "timestamp"));
}

/* The timed segments of a speech recogniser's transcript, such as Whisper's, or NULL. */
static json_object *find_segments(json_object *object)
{
    json_object_object_foreach(object, key, list)
    {
        if (holds_objects(list) &&
            tp_is_one_of(tp_span_of(key), "utterances|segments|transcription|chunks") &&
            is_timed_segment(json_object_array_get_idx(list, 0)))
            return list;
    }
    return NULL;
}

static json_object *find_records(const tp_file *file, json_object *value)
{
    json_object *records = NULL;
    if (!is(value, json_type_object) || find_segments(value))
        return NULL;
    json_object_object_foreach(value, key, member)
    {
        tp_span simple = tp_span_of(key);
        gboolean usual = !is_scalar(member) &&
                         tp_is_one_of(simple, "results|data|records|items|documents|docs|articles|"
                                              "papers|rows|hits|result|speeches|posts");
        if (usual && is(member, json_type_array) &&
            (holds_objects(member) || !json_object_array_length(member)))
            return member;
        if (is(member, json_type_string) && tp_names_content(file->options, key))
            return NULL;
        if (is(member, json_type_object) && tp_is_one_of(simple, "message|response|resultList"))
            records = records ? records : find_records(file, member);
        else if (!records && holds_objects(member) && json_object_object_length(value) <= 3 &&
                 !json_object_object_get(value, "id") && !json_object_object_get(value, "title"))
            records = member;
    }
    return records;
}

static gboolean has_content(const tp_file *file, json_object *object)
{
    json_object_object_foreach(object, key, value)
    {
        if (is_scalar(value) && tp_names_content(file->options, key))
            return TRUE;
    }
    return FALSE;
}

/* As in {"a": {"text": ...}, "b": {"text": ...}}. */
static gboolean list_by_key(const tp_file *file, json_object *object, json_object *records)
{
    json_object_object_foreach(object, key, record)
    {
        if (!has_content(file, record))
            return FALSE;
        if (!json_object_object_get(record, "key"))
            json_object_object_add(record, "key", json_object_new_string(key));
        json_object_array_add(records, json_object_get(record));
    }
    return TRUE;
}

/* As pandas writes a table: {"title": {"0": ..., "1": ...}, "text": {"0": ..., "1": ...}}. */
static gboolean list_by_column(json_object *object, json_object *leading, json_object *records)
{
    json_object_object_foreach(leading, row, unused)
    {
        (void)unused;
        json_object *record = json_object_new_object(), *cell;
        if (!record || json_object_array_add(records, record) != 0)
            return FALSE;
        json_object_object_foreach(object, name, cells)
        {
            if (!json_object_object_get_ex(cells, row, &cell))
                return FALSE;
            json_object_object_add(record, name, json_object_get(cell));
        }
    }
    return TRUE;
}

/* The records of an object that holds nothing but objects, or NULL. */
static json_object *list_members(const tp_file *file, json_object *object)
{
    json_object *content = NULL;
    json_object_object_foreach(object, key, member)
    {
        if (!is(member, json_type_object))
            return NULL;
        if (!content && tp_names_content(file->options, key))
            content = member;
    }
    json_object *records = json_object_new_array();
    if (records &&
        (content ? list_by_column(object, content, records) : list_by_key(file, object, records)) &&
        json_object_array_length(records) > 1 && json_object_object_add(object, "", records) == 0)
        return records;
    json_object_put(records);
    return NULL;
}

json_object *tp_object_records(const tp_file *file, json_object *value, gboolean alone)
{
    json_object *records = find_records(file, value);
    return records || !alone || !is(value, json_type_object) ? records : list_members(file, value);
}

static void take(walk *self, const char *name, tp_span value)
{
    tp_columns *columns = self->piece->file->columns;
    if (!self->surveying) {
        tp_columns_put_named(columns, self->part, name, value, self->piece->builder);
        return;
    }
    size_t column = tp_columns_find(columns, name);
    if (*name && column == tp_columns_count(columns))
        tp_columns_add(columns, name);
    tp_columns_see(columns, column, value);
}

/* What stands for an object in a list: a person's or a term's name, or a paragraph's text. */
static void put_item(tp_buffer *out, json_object *item)
{
    static const char *const keys[] = {"author", "display_name", "descriptor_name",
                                       "name",   "literal",      "text"};
    json_object *part;
    if (is_scalar(item)) {
        tp_put_span(out, text_of(item));
    } else if (json_object_object_get_ex(item, "family", &part)) {
        put_item(out, part);
        if (json_object_object_get_ex(item, "given", &part)) {
            tp_put(out, ", ");
            put_item(out, part);
        }
    } else {
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
            if (json_object_object_get_ex(item, keys[i], &part)) {
                put_item(out, part);
                break;
            }
        }
    }
}

static void take_list(walk *self, const char *name, json_object *list)
{
    name = strcmp(name, "authorships") == 0 ? "authors" : name;
    gboolean prose = tp_names_content(self->piece->file->options, name);
    if (holds_objects(list) && !prose && !tp_usual_role(name, FALSE).slot)
        return;
    tp_buffer *text = self->piece->scratch;
    text->length = 0;
    for (size_t i = 0, last_at = 0; i < json_object_array_length(list); i++) {
        size_t before = text->length;
        tp_put(text, !before ? "" : prose ? "\n\n" : TP_VALUE_SEPARATOR);
        size_t item_at = text->length;
        put_item(text, json_object_array_get_idx(list, i));
        /* OpenAlex repeats a MeSH descriptor for each of its qualifiers. */
        gboolean repeats =
            !prose && before && text->length - item_at == before - last_at &&
            memcmp(text->data + last_at, text->data + item_at, before - last_at) == 0;
        if (text->length == item_at || repeats)
            text->length = before;
        else
            last_at = item_at;
    }
    take(self, name, tp_span_in(text));
}

/* A citation manager's date is {"date-parts": [[2020, 3]]}. */
static void take_issued(walk *self, json_object *date)
{
    json_object *part = json_object_object_get(date, "date-parts");
    while (is(part, json_type_array))
        part = json_object_array_get_idx(part, 0);
    take(self, "year", text_of(part));
}

static void take_speech(walk *self, json_object *segments)
{
    g_auto(tp_turns) turns = {0};
    for (size_t i = 0; i < json_object_array_length(segments); i++) {
        json_object *segment = json_object_array_get_idx(segments, i);
        tp_turns_add(&turns, text_of(json_object_object_get(segment, "speaker")),
                     text_of(json_object_object_get(segment, "text")), FALSE);
    }
    self->piece->scratch->failure |= turns.text.failure;
    take(self, "text", tp_span_in(&turns.text));
    if (turns.named)
        take(self, TP_FIELD_TURNS, tp_span_in(&turns.speakers));
}

static void take_members(walk *self, json_object *object, size_t prefix, int depth)
{
    json_object_object_foreach(object, key, value)
    {
        size_t length = prefix + g_strlcpy(self->path + prefix, key, LONGEST_PATH - prefix);
        const char *name = prefix ? self->path : key;
        if (prefix && length >= LONGEST_PATH)
            continue;
        if (g_str_has_prefix(key, TP_INVERTED_KEY)) {
            /* Some tools add the abstract in plain words beside it. */
            if (!key[strlen(TP_INVERTED_KEY)] && !json_object_object_get(object, "abstract"))
                take(self, "abstract", text_of(is_scalar(value) ? value : NULL));
        } else if (is_scalar(value)) {
            take(self, name, text_of(value));
        } else if (is(value, json_type_array)) {
            take_list(self, name, value);
        } else if (!prefix && strcmp(key, "issued") == 0) {
            take_issued(self, value);
        } else if (depth < DEEPEST_FIELD && length + 2 < LONGEST_PATH) {
            self->path[length] = '.';
            take_members(self, value, length + 1, depth + 1);
        }
    }
}

static void take_record(tp_piece *piece, json_object *record, gboolean surveying, size_t part)
{
    walk self = {piece, surveying, part, ""};
    if (is(record, json_type_string))
        take(&self, "text", text_of(record));
    if (is(record, json_type_array) && !piece->file->format->cut)
        take_speech(&self, record);
    if (!is(record, json_type_object))
        return;
    json_object *segments = find_segments(record);
    if (segments) {
        take_speech(&self, segments);
        json_object_object_del(record, "text"); /* the same speech again */
    }
    take_members(&self, record, 0, segments ? DEEPEST_FIELD : 1);
}

void tp_object_survey(tp_piece *piece, json_object *record)
{
    take_record(piece, record, TRUE, 0);
}

void tp_object_put(tp_piece *piece, json_object *record)
{
    for (size_t part = 0; part < tp_columns_parts(piece->file->columns); part++)
        take_record(piece, record, FALSE, part);
}
