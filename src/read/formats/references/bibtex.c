/* BibTeX and BibLaTeX. */
#include "read/format.h"
#include "read/record/identifiers.h"
#include "read/syntax/latex.h"

enum {
    MOST_MACROS = 20000,
    MOST_SEARCHES = 200, /* through a whole piece, which keeps the time linear */
    LONGEST_MACRO = 500,
    LINK = 1, /* the rank of a DOI that a link gives */
};

static const struct {
    const char *names;
    tp_role role;
} fields[] = {
    {"title", {TP_SLOT_TITLE, 0}},
    {"abstract", {TP_SLOT_ABSTRACT, 0}},
    {"author", {TP_SLOT_AUTHORS, 0}},
    {"year", {TP_SLOT_YEAR, 0}},
    {"date", {TP_SLOT_YEAR, 1}},
    {"earlyaccessdate|early-access-date|early_access_date", {TP_SLOT_YEAR, 2}},
    {"journal|journaltitle", {TP_SLOT_JOURNAL, 0}},
    {"booktitle", {TP_SLOT_JOURNAL, 1}},
    {"volume", {TP_SLOT_VOLUME, 0}},
    {"number|issue", {TP_SLOT_ISSUE, 0}},
    {"pages", {TP_SLOT_PAGES, 0}},
    {"doi", {TP_SLOT_DOI, 0}},
    {"url", {TP_SLOT_DOI, LINK}},
    {"pmid|pubmed_id|pubmed-id", {TP_SLOT_PMID, 0}},
    {"author_keywords", {TP_SLOT_KEYWORDS, 0}},
    {"keywords", {TP_SLOT_KEYWORDS, 1}},
    {"document_type|type", {TP_SLOT_TYPE, 0}},
};

typedef struct {
    tp_piece *piece;
    tp_span rest;      /* up to the next entry */
    tp_buffer value;   /* as written, with macros expanded */
    gboolean lopsided; /* a value's braces did not balance */
    size_t searched;   /* bytes that such values may have cost */
} parser;

static void skip_spaces(tp_span *rest)
{
    while (rest->at < rest->end && (g_ascii_isspace(*rest->at) || tp_starts(*rest, "\u00a0")))
        rest->at += g_ascii_isspace(*rest->at) ? 1 : 2;
}

static tp_span take_word(tp_span *rest)
{
    skip_spaces(rest);
    tp_span word = {rest->at, rest->at};
    while (word.end < rest->end && (g_ascii_isalnum(*word.end) || strchr("-_.:+/", *word.end)))
        word.end++;
    rest->at = word.end;
    skip_spaces(rest);
    return word;
}

/* Takes "@type{" or "@type(". */
static gboolean take_opening(tp_span *rest, tp_span *type)
{
    tp_span text = tp_span_first(*rest, 40);
    if (!tp_skip(&text, "@"))
        return FALSE;
    *type = take_word(&text);
    if (tp_span_empty(*type) || !(tp_skip(&text, "{") || tp_skip(&text, "(")))
        return FALSE;
    rest->at = text.at;
    return TRUE;
}

static gboolean opens_entry(tp_span text)
{
    tp_span type;
    return take_opening(&text, &type);
}

/* IEEE Xplore starts an entry right after the brace that closes the last. */
static gboolean is_entry_at(const char *at, const char *end)
{
    return (at[-1] == '\n' || at[-1] == '}') && opens_entry((tp_span){at, end});
}

static const char *next_entry(tp_span text)
{
    const char *at = text.at;
    do
        at = tp_until((tp_span){at + 1, text.end}, '@');
    while (at < text.end && !is_entry_at(at, text.end));
    return at;
}

static gboolean probe(tp_file *file, tp_span head)
{
    tp_span line, rest = head;
    for (int lines = 0; lines < 5 && tp_next_line(&rest, &line);) {
        line = tp_trim(line);
        if (opens_entry(line))
            return tp_has(head, '=');
        lines += !tp_span_empty(line) && *line.at != '%';
    }
    return strcmp(file->extension, "bib") == 0;
}

static const char *cut(const void *file, tp_span bytes)
{
    const char *at = bytes.end;
    while ((at = tp_find_last((tp_span){bytes.at + 1, at}, "@")))
        if (is_entry_at(at, bytes.end))
            return at;
    return NULL;
}

/* The `closer` that lies outside all braces, or NULL. */
static const char *find_closer(tp_span text, char closer)
{
    size_t depth = 0;
    for (const char *at = text.at; at < text.end; at++) {
        if (*at == '\\' && at + 1 < text.end && at[1] != '\\' && at[2] != ',')
            at++;
        else if (*at == closer && !depth)
            return at;
        else if (*at == '{' || (*at == '}' && depth))
            depth += *at == '{' ? 1 : -1;
    }
    return NULL;
}

static gboolean ends_value(const char *closer, const char *end)
{
    tp_span after = {closer + 1, end};
    skip_spaces(&after);
    return !tp_span_empty(after) && strchr(",#})", *after.at);
}

/* Databases copy stray braces into abstracts; such a value ends with the "}," that ends a line. */
static const char *find_value_end(parser *self, char closer)
{
    tp_span text = self->rest;
    const char *end = self->lopsided ? NULL : find_closer(text, closer);
    if (end && ends_value(end, text.end))
        return end;
    self->lopsided = TRUE;
    self->searched += tp_span_length(text);
    if (self->searched / MOST_SEARCHES > tp_span_length(self->piece->bytes)) {
        tp_piece_fail(self->piece, text.at, "the braces or quotes in this entry do not balance");
        return NULL;
    }
    for (tp_span line, rest = text; tp_next_line(&rest, &line);) {
        line = tp_trim(line);
        if (tp_span_length(line) > 1 && line.end[-1] == ',' && line.end[-2] == closer)
            return line.end - 2;
    }
    return end ? end : find_closer(text, closer);
}

static void put_macro(parser *self, tp_span name)
{
    GHashTable *macros = self->piece->file->macros;
    g_autofree char *key =
        g_ascii_strdown(name.at, (gssize)MIN(tp_span_length(name), LONGEST_MACRO));
    const char *value = g_hash_table_lookup(macros, key);
    tp_put_span(&self->value,
                value && self->value.length < LONGEST_MACRO ? tp_span_of(value) : name);
}

static gboolean take_value(parser *self)
{
    tp_span *rest = &self->rest;
    self->value.length = 0;
    do {
        skip_spaces(rest);
        if (tp_skip(rest, "{") || tp_skip(rest, "\"")) {
            const char *end = find_value_end(self, rest->at[-1] == '{' ? '}' : '"');
            if (!end)
                return FALSE;
            tp_put_span(&self->value, (tp_span){rest->at, end});
            rest->at = end + 1;
        } else {
            put_macro(self, take_word(rest));
        }
        skip_spaces(rest);
    } while (tp_skip(rest, "#"));
    return TRUE;
}

static void offer(tp_piece *piece, tp_role role, tp_span value)
{
    tp_buffer *plain = piece->scratch;
    const char *dashes = role.slot == TP_SLOT_PAGES ? tp_find(value, "--") : NULL;
    plain->length = 0;
    if (dashes) {
        tp_put_span(plain, (tp_span){value.at, dashes});
        value.at = dashes + 1;
    }
    tp_put_unlatexed(plain, value);
    value = tp_span_in(plain);
    tp_offer(piece->builder, role,
             role.slot == TP_SLOT_DOI && role.rank == LINK ? tp_leading_doi(value) : value);
}

static void offer_authors(tp_piece *piece, tp_role role, tp_span value)
{
    long depth = 0;
    for (const char *at = value.at; at + 5 < value.end; at++) {
        depth += (*at == '{') - (*at == '}');
        if (depth <= 0 && g_ascii_isspace(*at) && memcmp(at + 1, "and", 3) == 0 &&
            g_ascii_isspace(at[4])) {
            offer(piece, role, (tp_span){value.at, at});
            value.at = at += 4;
        }
    }
    offer(piece, role, value);
}

static void read_field(parser *self, tp_span name)
{
    size_t i = 0;
    while (i < G_N_ELEMENTS(fields) && !tp_is_one_of(name, fields[i].names))
        i++;
    if (i < G_N_ELEMENTS(fields))
        (fields[i].role.slot == TP_SLOT_AUTHORS ? offer_authors : offer)(
            self->piece, fields[i].role, tp_span_in(&self->value));
}

static void define_macro(parser *self, tp_span name)
{
    GHashTable *macros = self->piece->file->macros;
    if (g_hash_table_size(macros) < MOST_MACROS && self->value.length <= LONGEST_MACRO &&
        tp_span_length(name) <= LONGEST_MACRO)
        g_hash_table_insert(macros, g_ascii_strdown(name.at, (gssize)tp_span_length(name)),
                            g_strdup(tp_buffer_text(&self->value)));
}

/* Returns whether the entry closes. What is no field, such as a comment, is passed over. */
static gboolean take_fields(parser *self, void (*visit)(parser *self, tp_span name))
{
    tp_span *rest = &self->rest, line;
    self->lopsided = FALSE;
    for (;;) {
        tp_span name = take_word(rest);
        if (tp_skip(rest, "=")) {
            if (!take_value(self))
                return FALSE;
            visit(self, name);
        } else if (tp_skip(rest, "}") || tp_skip(rest, ")")) {
            return TRUE;
        } else if (tp_span_empty(*rest)) {
            return FALSE;
        } else if (tp_span_empty(name) && !tp_skip(rest, ",")) {
            tp_next_line(rest, &line);
        }
    }
}

static gboolean take_record(parser *self, const char *start)
{
    tp_span *rest = &self->rest, key = {rest->at, rest->at};
    while (key.end < rest->end && !strchr(",=}", *key.end))
        key.end++;
    if (key.end == rest->end || *key.end != '=') {
        tp_fill(self->piece->builder, TP_SLOT_ID, key);
        rest->at = key.end;
    }
    /* An entry that another follows has only lost a brace. */
    if (!take_fields(self, read_field) && self->piece->last &&
        rest->end == self->piece->bytes.end && !tp_ends(tp_trim(self->piece->bytes), "\n}"))
        return tp_piece_fail(self->piece, start, "this entry never closes, so the file is cut off");
    tp_end_record(self->piece->builder);
    return TRUE;
}

/* Reads either the macros or the records. */
static gboolean take_entries(parser *self, gboolean macros)
{
    tp_span *rest = &self->rest, type;
    for (; rest->at < rest->end && !self->piece->error;
         rest->at += rest->at < rest->end && *rest->at != '@') {
        const char *start = rest->at;
        if (*start == '%') {
            rest->at = tp_until(*rest, '\n');
        } else if (!take_opening(rest, &type)) {
            rest->at += *start == '@';
        } else if (tp_is_one_of(type, "string") && macros) {
            take_fields(self, define_macro);
        } else if (macros || tp_is_one_of(type, "string|comment|preamble")) {
            const char *end = find_closer(*rest, rest->at[-1] == '{' ? '}' : ')');
            rest->at = end ? end : rest->end;
        } else if (!take_record(self, start)) {
            return FALSE;
        }
    }
    return !self->piece->error;
}

static gboolean read_piece(tp_piece *piece, gboolean macros)
{
    parser self = {.piece = piece, .rest.end = piece->bytes.at};
    gboolean ok = TRUE;
    while (ok && self.rest.end < piece->bytes.end) {
        self.rest.at = self.rest.end;
        self.rest.end = next_entry((tp_span){self.rest.at, piece->bytes.end});
        ok = take_entries(&self, macros) && tp_buffer_finish(&self.value, &piece->error);
    }
    tp_buffer_clear(&self.value);
    return ok;
}

static gboolean survey(tp_piece *piece)
{
    piece->file->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return tp_check_text(piece, piece->bytes) && read_piece(piece, TRUE);
}

static gboolean parse(tp_piece *piece)
{
    /* The cut may fall between an "@" and its brace. */
    const char *line = tp_cut_lines(NULL, piece->bytes);
    piece->seems_cut =
        piece->last && line && *line == '@' && !opens_entry((tp_span){line, piece->bytes.end});
    return read_piece(piece, FALSE);
}

const tp_format tp_bibtex_format = {.probe = probe, .cut = cut, .survey = survey, .parse = parse};
