#include "read/syntax/xml.h"

enum {
    NAME_PLACES = 256,
    FEED_BYTES = 64 << 10,
};

/* With a DTD named, though never loaded, libxml2 accepts entities such as &nbsp;. */
#define OPENING "<!DOCTYPE records SYSTEM \"\"><records>"
#define CLOSING "</records>"

typedef enum {
    KEPT,
    UNUSED,
    UNWRAPPED,
    BARE,
} treatment;

typedef struct {
    tp_span name;
    treatment how;
} listed_name;

typedef struct {
    tp_piece *piece;
    const tp_xml_kind *kind;
    tp_sax *sax;
    tp_span rest;
    gboolean exact; /* leave nothing out and keep every line, so that faults can be placed */
    listed_name names[NAME_PLACES]; /* a hash table */
} splitter;

static gboolean ends_name(char c)
{
    return c == '>' || c == '/' || (unsigned char)c <= ' ';
}

static inline tp_span name_at(const char *at, const char *end)
{
    tp_span name = {at, at};
    for (; end - name.end >= 16; name.end += 16) {
        tp_bytes16 bytes = tp_load16(name.end);
        unsigned stops = TP_BITS((bytes == '>') | (bytes == '/') | (bytes <= ' '));
        if (stops)
            return (tp_span){at, name.end + __builtin_ctz(stops)};
    }
    while (name.end < end && !ends_name(*name.end))
        name.end++;
    return name;
}

/* Most of what is sought in markup is near, where a call of memchr costs more than the search. */
static inline const char *until_near(tp_span text, unsigned char byte)
{
    if (tp_span_length(text) < 32)
        return tp_until(text, (char)byte);
    unsigned hits = TP_BITS(tp_load16(text.at) == byte) | TP_BITS(tp_load16(text.at + 16) == byte)
                                                              << 16;
    return hits ? text.at + __builtin_ctz(hits) : tp_until(text, (char)byte);
}

/* Just past the first ">" that lies outside quotes, or NULL. */
static inline const char *tag_end(tp_span text)
{
    for (const char *at = text.at; at < text.end; at++) {
        if (*at == '>')
            return at + 1;
        if ((*at == '"' || *at == '\'') &&
            (at = until_near((tp_span){at + 1, text.end}, (unsigned char)*at)) == text.end)
            break;
    }
    return NULL;
}

static const char *after(tp_span text, const char *closer)
{
    const char *found = tp_find(text, closer);
    return found ? found + strlen(closer) : NULL;
}

/* The end of the tag, comment or declaration at the start, or NULL. */
static const char *markup_end(tp_span text)
{
    if (tp_starts(text, "<!--"))
        return after(text, "-->");
    if (tp_starts(text, "<![CDATA["))
        return after(text, "]]>");
    if (tp_starts(text, "<?"))
        return after(text, "?>");
    /* The declarations within a DOCTYPE's brackets pass as markup of their own. */
    if (tp_starts(text, "<!DOCTYPE"))
        for (const char *at = text.at; at < text.end && *at != '>'; at++)
            if (*at == '[')
                return at + 1;
    return tag_end(text);
}

tp_span tp_xml_root(tp_span head)
{
    const char *at = tp_starts(head, "<") ? head.at : NULL;
    while (at && (at = tp_until((tp_span){at, head.end}, '<')) + 1 < head.end) {
        if (at[1] != '?' && at[1] != '!') {
            tp_span name = name_at(at + 1, head.end);
            return tp_has(name, ':') ? (tp_span){tp_until(name, ':') + 1, name.end} : name;
        }
        at = markup_end((tp_span){at, head.end});
    }
    return tp_span_of("");
}

/* The next "<name" or "</name" of that very name; gives the place of the name. */
static const char *find_tag(tp_span text, tp_span name)
{
    for (const char *at = text.at; (at = tp_find_span((tp_span){at, text.end}, name)); at++) {
        const char *end = at + tp_span_length(name);
        if (end < text.end && ends_name(*end) && at > text.at &&
            (at[-1] == '<' || (at[-1] == '/' && at - 1 > text.at && at[-2] == '<')))
            return at;
    }
    return NULL;
}

const char *tp_cut_xml(const void *file, tp_span bytes)
{
    const tp_xml_kind *kind = ((const tp_file *)file)->format->kind;
    for (tp_span names = tp_span_of(kind->records), name; tp_next_part(&names, '|', &name);) {
        if (!find_tag(bytes, name))
            continue;
        g_autofree char *closer = g_strdup_printf("</%.*s>", (int)tp_span_length(name), name.at);
        const char *last = tp_find_last(bytes, closer);
        return last ? last + strlen(closer) : NULL;
    }
    return NULL;
}

/* The end of the element that opens at the start, or NULL. */
static const char *element_end(tp_span text, tp_span name)
{
    int depth = 0;
    for (const char *found = name.at; found; found = find_tag(text, name)) {
        text.at = until_near((tp_span){found, text.end}, '>');
        if (text.at == text.end)
            break;
        depth += found[-1] == '/' ? -1 : text.at[-1] != '/';
        if (depth == 0)
            return text.at + 1;
    }
    return NULL;
}

/* Where the name is in the table, or would go. */
static inline listed_name *look_up(splitter *self, tp_span name)
{
    const unsigned char *bytes = (const unsigned char *)name.at;
    size_t length = tp_span_length(name);
    size_t place =
        67 * length + 17 * bytes[0] + 5 * bytes[length / 2] + bytes[length - (length > 0)];
    for (;; place++) {
        listed_name *listed = &self->names[place % NAME_PLACES];
        if (!listed->name.at || tp_span_equal(listed->name, name))
            return listed;
    }
}

static void list_names(splitter *self, const char *list, treatment how)
{
    for (tp_span names = tp_span_of(list), name; tp_next_part(&names, '|', &name);)
        *look_up(self, name) = (listed_name){name, how};
}

/* Copies what lies before `gap`, and goes on after it. NULL if the gap has no end. */
static const char *leave_out(splitter *self, tp_span gap)
{
    if (gap.end) {
        tp_put_span(self->piece->scratch, (tp_span){self->rest.at, gap.at});
        self->rest.at = gap.end;
    }
    return gap.end;
}

/* Treats the tag at the start, and returns where to look for the next, or NULL. */
static const char *treat_tag(splitter *self, tp_span tag, tp_span name)
{
    treatment how = look_up(self, name)->how;
    if (how == KEPT || (tag.at[1] == '/' && how != UNWRAPPED))
        return name.end;
    if (how == UNUSED)
        return leave_out(self, (tp_span){tag.at, element_end(tag, name)});
    const char *end = tag_end((tp_span){name.end, tag.end});
    if (!end || how == UNWRAPPED)
        return leave_out(self, (tp_span){tag.at, end});
    return leave_out(self, (tp_span){name.end, end - 1 - (end[-2] == '/')});
}

/* Copies the record that opens at the start of the rest; FALSE if it does not close. */
static gboolean copy_record(splitter *self, tp_span record)
{
    tp_span text = {record.end, self->rest.end};
    const char *end = NULL;
    while (text.at && (text.at = until_near(text, '<')) < text.end) {
        char kind = text.at[1];
        tp_span name = name_at(text.at + 1 + (kind == '/'), text.end);
        if (kind == '/' && tp_span_equal(name, record)) {
            end = markup_end(text);
            break;
        }
        text.at = kind == '!' || kind == '?' ? markup_end(text) : treat_tag(self, text, name);
    }
    const char *stop = end ? end : text.end;
    leave_out(self, (tp_span){stop, stop});
    return end != NULL;
}

static gboolean feed(splitter *self, gboolean last)
{
    tp_buffer *scratch = self->piece->scratch;
    /* Reference managers copy control characters into XML, which forbids them. */
    for (size_t i = 0; self->exact && i < scratch->length; i++)
        if ((unsigned char)scratch->data[i] < ' ' && scratch->data[i] != '\n')
            scratch->data[i] = ' ';
    gboolean ok = tp_sax_feed(self->sax, tp_span_in(scratch), last);
    scratch->length = 0;
    return ok;
}

static void pass_over(splitter *self, const char *end)
{
    size_t lines = self->exact ? tp_count_byte((tp_span){self->rest.at, end}, '\n') : 0;
    while (lines--)
        tp_put_char(self->piece->scratch, '\n');
    self->rest.at = end;
}

/* FALSE if the piece ends within a record or a tag, or the parser has failed. */
static gboolean feed_records(splitter *self)
{
    tp_span *rest = &self->rest;
    for (;;) {
        pass_over(self, tp_until(*rest, '<'));
        if (tp_span_empty(*rest))
            return TRUE;
        const char *end = markup_end(*rest);
        if (!end)
            return FALSE;
        char first = rest->at[1];
        tp_span name = name_at(rest->at + 1, end);
        gboolean opens = first != '/' && first != '?' && first != '!' && end[-2] != '/';
        if (!opens || !tp_is_one_of(name, self->kind->records)) {
            self->piece->opened += opens - (first == '/');
            pass_over(self, end);
        } else if (!copy_record(self, name) ||
                   (self->piece->scratch->length > FEED_BYTES && !feed(self, FALSE))) {
            return FALSE;
        }
    }
}

gboolean tp_piece_fail_sax(tp_piece *piece, const tp_sax *sax)
{
    size_t line;
    const char *cause = tp_sax_fault(sax, &line);
    if (!cause)
        return tp_fail_memory(&piece->error);
    tp_piece_fail(piece, piece->bytes.at, "%s", cause);
    piece->error_line = line;
    return FALSE;
}

static gboolean parse_piece(const tp_xml_kind *kind, void *data, tp_piece *piece, gboolean exact)
{
    g_autoptr(tp_sax) sax = tp_sax_new(&kind->handler, data, piece->builder);
    splitter self = {piece, kind, sax, piece->bytes, .exact = exact};
    if (!exact) {
        list_names(&self, kind->unused, UNUSED);
        list_names(&self, kind->unwrapped, UNWRAPPED);
        list_names(&self, kind->bare, BARE);
    }
    piece->opened = 0;
    piece->scratch->length = 0;
    tp_put(piece->scratch, OPENING);
    gboolean whole = feed_records(&self);
    if (whole)
        tp_put(piece->scratch, CLOSING);
    gboolean parsed = feed(&self, whole);
    if (!exact || (parsed && whole))
        return parsed && whole;
    if (!parsed)
        return tp_piece_fail_sax(piece, sax);
    return tp_piece_fail(piece, piece->bytes.end,
                         "the file is cut off before its end; download or export it again");
}

gboolean tp_parse_xml(void *data, tp_piece *piece)
{
    const tp_xml_kind *kind = piece->file->format->kind;
    if (parse_piece(kind, data, piece, FALSE))
        return TRUE;
    tp_builder_restart(piece->builder);
    /* A file may be cut off within a character. */
    tp_span text = piece->bytes;
    while (text.end > text.at && text.end[-1] & 0x80)
        text.end--;
    return tp_check_text(piece, text) && parse_piece(kind, data, piece, TRUE);
}

void tp_offer_author(tp_builder *builder, tp_author *author)
{
    tp_buffer *family = &author->family, *given = &author->given;
    if (family->length && given->length)
        tp_put(family, ", ");
    tp_put_span(family, tp_span_in(given));
    tp_fill(builder, TP_SLOT_AUTHORS, tp_span_in(family));
    builder->fields.failure |= family->failure | given->failure;
    family->length = given->length = 0;
}

void tp_author_clear(tp_author *author)
{
    tp_buffer_clear(&author->family);
    tp_buffer_clear(&author->given);
}
