#include "read/syntax/sax.h"

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>

#include "base/hash.h"
#include "base/os.h"
#include "read/bounds.h"
#include "read/syntax/markup.h"

enum {
    REMEMBERED_PATHS = 1024,
    CHUNK = 64 << 10,
};

typedef struct {
    const char *name; /* libxml2 keeps one copy of each, so its address identifies it */
    uint64_t path;
    const tp_sax_rule *rule;
    size_t text_at;
} element;

struct tp_sax {
    const tp_sax_handler *handler;
    void *data;
    tp_builder *builder;
    xmlParserCtxt *parser;
    int depth, skipping, gathering; /* the last two count open elements */
    tp_buffer text;
    const xmlChar **attributes;
    int attribute_count; /* -1 for HTML's list, which ends with NULL */
    size_t tag_attributes;
    gboolean in_tag;
    char quote;
    char *fault;
    size_t fault_line;
    gboolean failed;
    struct {
        uint64_t path;
        const tp_sax_rule *rule;
    } remembered[REMEMBERED_PATHS];
    element open[TP_MOST_NESTING + 1];
};

static void fail(tp_sax *self, char *cause, int line)
{
    if (self->failed) {
        g_free(cause);
        return;
    }
    self->failed = TRUE;
    self->fault = cause;
    self->fault_line = (size_t)MAX(line, 1);
}

static gboolean matches(const tp_sax *self, const char *path)
{
    tp_span rest = tp_span_of(path);
    for (int depth = self->depth; depth > 0; depth--) {
        const char *slash = tp_memrchr(rest.at, '/', tp_span_length(rest));
        tp_span names = {slash ? slash + 1 : rest.at, rest.end}, name;
        do {
            name = (tp_span){names.at, tp_until(names, '|')};
            names.at = name.end + (name.end < names.end);
        } while (!tp_is(name, self->open[depth].name) && !tp_span_empty(names));
        if (!tp_is(name, self->open[depth].name))
            return FALSE;
        if (!slash)
            return TRUE;
        rest.end = slash;
    }
    return FALSE;
}

static const tp_sax_rule *find_rule(tp_sax *self)
{
    uint64_t path = self->open[self->depth].path;
    size_t place = path % REMEMBERED_PATHS;
    if (self->remembered[place].path != path) {
        const tp_sax_rule *rule = self->handler->rules;
        while (rule->path && !matches(self, rule->path))
            rule++;
        self->remembered[place].path = path;
        self->remembered[place].rule = rule->path ? rule : NULL;
    }
    return self->remembered[place].rule;
}

static void set_apart(tp_sax *self, tp_sax_action action)
{
    if (self->gathering && action >= TP_SAX_SKIP)
        tp_put(&self->text, action == TP_SAX_BLOCK ? "\n\n" : " ");
}

static void open_element(tp_sax *self, const xmlChar *name)
{
    if (self->depth + self->skipping >= TP_MOST_NESTING) {
        fail(self,
             g_strdup_printf("elements are nested more than %d deep, which is the limit",
                             TP_MOST_NESTING),
             self->parser->input->line);
        xmlStopParser(self->parser);
        return;
    }
    if (self->skipping) {
        self->skipping++;
        return;
    }
    element *top = &self->open[++self->depth];
    top->name = (const char *)name;
    top->path = tp_mix(top[-1].path + (uintptr_t)name);
    const tp_sax_rule *rule = top->rule = find_rule(self);
    if (!rule)
        return;
    set_apart(self, rule->action);
    top->text_at = self->text.length;
    if (rule->action == TP_SAX_SKIP || (rule->event && self->handler->open &&
                                        !self->handler->open(self->data, rule->event, self))) {
        self->depth--;
        self->skipping = 1;
    } else {
        self->gathering += rule->action == TP_SAX_TEXT;
    }
}

static void close_element(tp_sax *self)
{
    if (self->skipping || !self->depth) {
        self->skipping -= self->skipping > 0;
        return;
    }
    const element *top = &self->open[self->depth--];
    const tp_sax_rule *rule = top->rule;
    if (!rule)
        return;
    tp_span text = tp_span_in(&self->text);
    text.at += MIN(top->text_at, tp_span_length(text));
    if (rule->role.slot)
        tp_offer(self->builder, rule->role, text);
    if (rule->event)
        self->handler->close(self->data, rule->event, text);
    if (rule->action == TP_SAX_TEXT) {
        self->gathering--;
        self->text.length = top->text_at;
    }
    set_apart(self, rule->action);
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes)
{
    tp_sax *self = data;
    self->attributes = attributes;
    self->attribute_count = attribute_count;
    open_element(self, name);
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    close_element(data);
}

static void on_html_start(void *data, const xmlChar *name, const xmlChar **attributes)
{
    tp_sax *self = data;
    self->attributes = attributes;
    self->attribute_count = -1;
    open_element(self, xmlDictLookup(self->parser->dict, name, -1));
}

static void on_html_end(void *data, const xmlChar *name)
{
    close_element(data);
}

static void on_text(void *data, const xmlChar *text, int length)
{
    tp_sax *self = data;
    if (!self->gathering || self->skipping)
        return;
    size_t start = self->text.length;
    tp_put_bytes(&self->text, text, (size_t)length);
    if (self->text.length == start || self->handler->keeps_lines)
        return;
    char *end = self->text.data + self->text.length;
    for (char *at = self->text.data + start; (at = memchr(at, '\n', (size_t)(end - at)));)
        *at = ' ';
}

/* An entity that only a DTD defines. */
static void on_reference(void *data, const xmlChar *name)
{
    tp_sax *self = data;
    gunichar character = tp_entity(tp_span_of((const char *)name));
    if (self->gathering && !self->skipping)
        tp_put_unichar(&self->text, character ? character : ' ');
}

#if LIBXML_VERSION >= 21200
typedef const xmlError xml_fault;
#else
typedef xmlError xml_fault;
#endif

static void on_error(void *data, xml_fault *error)
{
    tp_sax *self = data;
    if (error->code == XML_ERR_NO_MEMORY) {
        fail(self, NULL, 0);
    } else if (error->level == XML_ERR_FATAL && error->domain != XML_FROM_HTML) {
        g_autofree char *message = g_utf8_make_valid(error->message ? error->message : "", -1);
        message[strcspn(message, "\n")] = '\0';
        fail(self, g_strdup_printf("the XML is damaged (%.200s)", message), error->line);
    }
}

tp_sax *tp_sax_new(const tp_sax_handler *handler, void *data, tp_builder *builder)
{
    tp_sax *self = g_new0(tp_sax, 1);
    self->handler = handler;
    self->data = data;
    self->builder = builder;
    return self;
}

void tp_sax_free(tp_sax *sax)
{
    if (!sax)
        return;
    if (sax->parser) {
        xmlFreeDoc(sax->parser->myDoc); /* made if the file declares entities */
        xmlFreeParserCtxt(sax->parser);
    }
    tp_buffer_clear(&sax->text);
    g_free(sax->fault);
    g_free(sax);
}

static gboolean check(tp_sax *self)
{
    if (!self->parser || self->text.failure)
        fail(self, NULL, 0);
    else if (self->text.length > TP_MOST_RECORD_BYTES)
        fail(self,
             g_strdup_printf("a text is longer than %d MiB, which is the limit",
                             TP_MOST_RECORD_BYTES / TP_MIB),
             self->parser->input->line);
    return !self->failed;
}

/* libxml2 takes quadratic time over one element's attributes. They are counted only where
 * one "<" is far from the next, which costs little. */
static gboolean check_attributes(tp_sax *self, tp_span chunk, size_t line)
{
    for (tp_span rest = chunk; rest.at < rest.end;) {
        tp_span block = tp_span_first(rest, TP_MOST_ATTRIBUTES);
        const char *open = self->quote ? NULL : tp_memrchr(block.at, '<', tp_span_length(block));
        if (open && open > rest.at) {
            self->in_tag = FALSE;
            rest.at = open;
            continue;
        }
        for (; rest.at < block.end; rest.at++) {
            if (!self->in_tag &&
                (rest.at = tp_until((tp_span){rest.at, block.end}, '<')) == block.end)
                break;
            char c = *rest.at;
            if (c == '<') {
                self->in_tag = rest.at + 1 == rest.end || g_ascii_isalpha(rest.at[1]);
                self->tag_attributes = 0;
                self->quote = '\0';
            } else if (self->quote) {
                self->quote = c == self->quote ? '\0' : self->quote;
            } else if (self->in_tag) {
                self->quote = c == '"' || c == '\'' ? c : '\0';
                self->in_tag = c != '>';
                self->tag_attributes +=
                    g_ascii_isspace(c) && rest.at + 1 < rest.end && !g_ascii_isspace(rest.at[1]);
            }
        }
        if (self->tag_attributes > TP_MOST_ATTRIBUTES) {
            fail(self,
                 g_strdup_printf("an element has more than %d attributes, which is the limit",
                                 TP_MOST_ATTRIBUTES),
                 (int)(line + tp_count_byte((tp_span){chunk.at, rest.at}, '\n')));
            return FALSE;
        }
    }
    return TRUE;
}

/* libxml2 prints the faults that it cannot tie to a parser, unless the thread has a handler. */
typedef struct {
    xmlStructuredErrorFunc handler;
    void *data;
} callers_handler;

static callers_handler catch_faults(tp_sax *self)
{
    callers_handler before = {xmlStructuredError, xmlStructuredErrorContext};
    xmlSetStructuredErrorFunc(self, on_error);
    return before;
}

static void restore_handler(callers_handler *before)
{
    xmlSetStructuredErrorFunc(before->data, before->handler);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(callers_handler, restore_handler)

gboolean tp_sax_feed(tp_sax *sax, tp_span bytes, gboolean last)
{
    G_GNUC_UNUSED g_auto(callers_handler) before = catch_faults(sax);
    if (!sax->parser) {
        xmlSAXHandler callbacks = {
            .initialized = XML_SAX2_MAGIC,
            .startElementNs = on_start,
            .endElementNs = on_end,
            .characters = on_text,
            .ignorableWhitespace = on_text,
            .cdataBlock = on_text,
            .reference = on_reference,
            .serror = on_error,
        };
        sax->parser = xmlCreatePushParserCtxt(&callbacks, sax, NULL, 0, NULL);
        xmlCtxtUseOptions(sax->parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    }
    while (check(sax)) {
        tp_span chunk = tp_span_first(bytes, CHUNK);
        bytes.at = chunk.end;
        if (!check_attributes(sax, chunk, (size_t)sax->parser->input->line))
            break;
        if (xmlParseChunk(sax->parser, chunk.at, (int)tp_span_length(chunk),
                          last && tp_span_empty(bytes)) &&
            (!sax->parser->wellFormed || sax->parser->disableSAX))
            fail(sax, g_strdup("the XML is damaged"), sax->parser->input->line);
        if (tp_span_empty(bytes))
            break;
    }
    return check(sax);
}

gboolean tp_sax_html(tp_sax *sax, tp_span bytes)
{
    G_GNUC_UNUSED g_auto(callers_handler) before = catch_faults(sax);
    if (!check_attributes(sax, bytes, 1))
        return FALSE;
    sax->parser = htmlCreateMemoryParserCtxt(bytes.at, (int)tp_span_length(bytes));
    if (!check(sax))
        return FALSE;
    /* Unless it is told to recover, libxml2 ends a script at any closing tag within it. */
    htmlCtxtUseOptions(sax->parser, HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC);
    *sax->parser->sax = (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .startElement = on_html_start,
        .endElement = on_html_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .serror = on_error,
    };
    sax->parser->userData = sax;
    xmlSwitchEncoding(sax->parser, XML_CHAR_ENCODING_UTF8);
    htmlParseDocument(sax->parser);
    while (sax->depth && !sax->failed)
        close_element(sax);
    return check(sax);
}

const char *tp_sax_fault(const tp_sax *sax, size_t *line)
{
    *line = sax->fault_line;
    return sax->fault;
}

tp_span tp_sax_attribute(const tp_sax *sax, const char *name)
{
    const char **attribute = (const char **)sax->attributes;
    for (; sax->attribute_count < 0 && attribute && *attribute; attribute += 2)
        if (strcmp(*attribute, name) == 0 && attribute[1])
            return tp_span_of(attribute[1]);
    for (int i = 0; i < sax->attribute_count; i++, attribute += 5)
        if (strcmp(*attribute, name) == 0)
            return (tp_span){attribute[3], attribute[4]};
    return tp_span_of("");
}
