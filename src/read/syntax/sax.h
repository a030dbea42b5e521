/* XML and HTML through libxml2's SAX parsers, steered by a table of rules. No DTD or external
 * entity is ever loaded, and no entity that a file defines is expanded. */
#ifndef TP_READ_SYNTAX_SAX_H
#define TP_READ_SYNTAX_SAX_H

#include "read/record/builder.h"

typedef enum {
    TP_SAX_TEXT, /* gather the text within, and offer it in the rule's role or pass it to `close` */
    TP_SAX_EVENT, /* only call `open` and `close` */
    TP_SAX_SKIP,  /* ignore what is within; in gathered text it becomes a space */
    TP_SAX_SPACE, /* in gathered text, set it apart with spaces */
    TP_SAX_BLOCK, /* in gathered text, make it a paragraph */
} tp_sax_action;

typedef struct {
    const char *path; /* the last names of an element's path, without prefixes: "a|b/c" */
    tp_sax_action action;
    tp_role role;
    int event; /* if not 0, `open` and `close` are called with it */
} tp_sax_rule;

typedef struct tp_sax tp_sax;

typedef struct {
    const tp_sax_rule *rules; /* the first match counts; ends with {0} */
    /* May be NULL. Returns FALSE to skip the element. */
    gboolean (*open)(void *data, int event, const tp_sax *sax);
    /* `text` is what has been gathered within the element. */
    void (*close)(void *data, int event, tp_span text);
    gboolean keeps_lines; /* else a line break in the markup is only a space */
} tp_sax_handler;

/* `builder` may be NULL if no rule has a role. */
tp_sax *tp_sax_new(const tp_sax_handler *handler, void *data, tp_builder *builder);
void tp_sax_free(tp_sax *sax);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_sax, tp_sax_free)

/* Parses the next bytes of an XML document in UTF-8. */
gboolean tp_sax_feed(tp_sax *sax, tp_span bytes, gboolean last);
/* Parses a whole HTML document in UTF-8, forgiving what browsers forgive. */
gboolean tp_sax_html(tp_sax *sax, tp_span bytes);

/* After a failure: the cause and its line. NULL if memory ran out. */
const char *tp_sax_fault(const tp_sax *sax, size_t *line);

/* Within `open`: the value of the element's attribute, or an empty span. */
tp_span tp_sax_attribute(const tp_sax *sax, const char *name);

#endif
