#include "read/stream/workbook.h"

#include "read/bounds.h"
#include "read/stream/container.h"
#include "read/syntax/markup.h"

enum {
    MOST_SHEETS = 1000,
    MOST_NUMBER_FORMATS = 1024,
};

enum {
    SHEET = 1,
    SETTINGS,
    RELATIONSHIP,
    NUMBER_FORMAT,
    STYLE,
    STRING,
    STRING_PART,
};

typedef struct {
    char *name, *relationship, *path;
    gboolean hidden;
} sheet;

typedef struct {
    tp_container container;
    tp_archive *archive;
    tp_workbook shared;
    sheet sheets[MOST_SHEETS];
    size_t count, visible, next;
    gboolean loaded, too_large;
    char *strings_path;
    gboolean is_date_format[MOST_NUMBER_FORMATS];
} book;

static const tp_sax_rule rules[] = {
    {"sheets/sheet", TP_SAX_EVENT, .event = SHEET},
    {"workbook/workbookPr", TP_SAX_EVENT, .event = SETTINGS},
    {"Relationship", TP_SAX_EVENT, .event = RELATIONSHIP},
    {"numFmts/numFmt", TP_SAX_EVENT, .event = NUMBER_FORMAT},
    {"cellXfs/xf", TP_SAX_EVENT, .event = STYLE},
    {"si", TP_SAX_EVENT, .event = STRING},
    {"si|r/t", .event = STRING_PART},
    {0},
};

static char *copy_attribute(const tp_sax *sax, const char *name)
{
    g_auto(tp_buffer) value = {0};
    tp_put_unmarked(&value, tp_sax_attribute(sax, name), TP_KNOWN_TAGS);
    return g_strndup(tp_buffer_text(&value), MIN(value.length, 1000));
}

static void add_sheet(book *self, const tp_sax *sax)
{
    gboolean hidden = !tp_is_one_of(tp_sax_attribute(sax, "state"), "|visible");
    self->visible += !hidden;
    self->too_large = self->count == MOST_SHEETS;
    if (!self->too_large)
        self->sheets[self->count++] =
            (sheet){copy_attribute(sax, "name"), copy_attribute(sax, "id"), NULL, hidden};
}

static void add_relationship(book *self, const tp_sax *sax)
{
    g_autofree char *target = copy_attribute(sax, "Target");
    tp_span type = tp_sax_attribute(sax, "Type"), id = tp_sax_attribute(sax, "Id");
    char **path = tp_ends(type, "/sharedStrings") ? &self->strings_path : NULL;
    for (size_t i = 0; i < self->count && tp_ends(type, "/worksheet"); i++)
        if (tp_is(id, self->sheets[i].relationship))
            path = &self->sheets[i].path;
    if (path && !*path)
        *path = *target == '/' ? g_strdup(target + 1) : g_strconcat("xl/", target, NULL);
}

/* Whether a year or a day shows, outside quotes and brackets. */
static gboolean shows_date(const char *code)
{
    for (char closer = 0; *code; code++) {
        if (closer)
            closer = *code == closer ? '\0' : closer;
        else if (*code == '"' || *code == '[')
            closer = *code == '"' ? '"' : ']';
        else if (*code == '\\' && code[1])
            code++;
        else if (strchr("yYdD", *code))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_date_format(const book *self, guint64 format)
{
    gboolean built_in = (format >= 14 && format <= 17) || format == 22 ||
                        (format >= 27 && format <= 31) || (format >= 50 && format <= 58);
    return built_in || (format < MOST_NUMBER_FORMATS && self->is_date_format[format]);
}

static gboolean open_element(void *data, int event, const tp_sax *sax)
{
    book *self = data;
    guint64 format = tp_span_number(tp_sax_attribute(sax, "numFmtId"));
    if (event == SHEET) {
        add_sheet(self, sax);
    } else if (event == SETTINGS) {
        self->shared.from_1904 = tp_is_one_of(tp_sax_attribute(sax, "date1904"), "1|true");
    } else if (event == RELATIONSHIP) {
        add_relationship(self, sax);
    } else if (event == NUMBER_FORMAT && format < MOST_NUMBER_FORMATS) {
        g_autofree char *code = copy_attribute(sax, "formatCode");
        self->is_date_format[format] = shows_date(code);
    } else if (event == STYLE) {
        tp_put_char(&self->shared.date_styles, (char)is_date_format(self, format));
    } else if (event == STRING) {
        tp_put_bytes(&self->shared.starts, &self->shared.strings.length, sizeof(size_t));
    }
    return TRUE;
}

static void close_element(void *data, int event, tp_span text)
{
    tp_workbook *shared = &((book *)data)->shared;
    if (event == STRING_PART)
        tp_put_cell_text(&shared->strings, text);
    else if (event == STRING)
        tp_put_char(&shared->strings, '\0');
}

static gboolean load_part(book *self, const char *path, GError **error)
{
    static const tp_sax_handler handler = {rules, open_element, close_element, TRUE};
    gboolean found = FALSE;
    if (path && !tp_archive_find(self->archive, path, &found, error))
        return FALSE;
    if (!found)
        return TRUE;
    g_autoptr(tp_stream) xml = tp_archive_member(self->archive);
    g_autoptr(tp_sax) sax = tp_sax_new(&handler, self, NULL);
    for (gboolean last = FALSE; !last;) {
        if (!tp_feed_part(sax, xml, &last, error))
            return FALSE;
        if (self->too_large ||
            self->shared.strings.length + self->shared.starts.length > TP_MOST_HELD_BYTES)
            return tp_fail(error, TP_ERROR_INPUT,
                           "%s: more than %d sheets or %d MiB of text, which is the limit; save it "
                           "as CSV",
                           xml->name, MOST_SHEETS, TP_MOST_HELD_BYTES / TP_MIB);
    }
    return TRUE;
}

static gboolean load(book *self, GError **error)
{
    self->loaded = TRUE;
    return load_part(self, "xl/workbook.xml", error) &&
           load_part(self, "xl/_rels/workbook.xml.rels", error) &&
           load_part(self, "xl/styles.xml", error) && load_part(self, self->strings_path, error) &&
           tp_buffer_finish(&self->shared.strings, error) &&
           tp_buffer_finish(&self->shared.starts, error) &&
           tp_buffer_finish(&self->shared.date_styles, error);
}

static gboolean next_sheet(tp_container *container, tp_member *member, GError **error)
{
    book *self = (book *)container;
    if (!self->loaded && !load(self, error))
        return FALSE;
    while (self->next < self->count) {
        const sheet *next = &self->sheets[self->next++];
        gboolean found;
        if (!next->path) /* a chart */
            continue;
        if (!tp_archive_find(self->archive, next->path, &found, error))
            return FALSE;
        if (!found)
            return tp_fail(error, TP_ERROR_INPUT, "%s: damaged: the sheet \"%s\" is missing",
                           container->stream->name, next->name);
        *member = (tp_member){tp_sheet_as_csv(&self->shared, tp_archive_member(self->archive)),
                              self->visible > 1 || next->hidden ? next->name : NULL,
                              TP_MEMBER_SHEET, .hidden = next->hidden};
        break;
    }
    return TRUE;
}

static void close_book(tp_container *container)
{
    book *self = (book *)container;
    for (size_t i = 0; i < self->count; i++) {
        g_free(self->sheets[i].name);
        g_free(self->sheets[i].relationship);
        g_free(self->sheets[i].path);
    }
    g_free(self->strings_path);
    tp_buffer_clear(&self->shared.strings);
    tp_buffer_clear(&self->shared.starts);
    tp_buffer_clear(&self->shared.date_styles);
    tp_archive_free(self->archive);
}

tp_container *tp_workbook_open(tp_archive *archive)
{
    book *self = g_new0(book, 1);
    self->container = (tp_container){next_sheet, close_book, NULL};
    self->archive = archive;
    return &self->container;
}
