/* Formats whose lines start with a short tag, and go on in lines that have none. */
#ifndef TP_READ_SYNTAX_TAGGED_H
#define TP_READ_SYNTAX_TAGGED_H

#include "read/format.h"

typedef struct {
    char tag[16];
    tp_role role;
    /* Set if the role is not enough. */
    void (*read)(tp_builder *builder, tp_role role, tp_span value);
    gboolean by_line; /* each line is a value of its own */
} tp_tag;

typedef struct {
    /* If the line has a tag, finds it and its value. */
    gboolean (*split)(tp_span line, tp_span *tag, tp_span *value);
    const char *opening, *closing; /* the tags around a record; `closing` may be NULL */
    const tp_tag *tags;            /* ends with {0} */
    void (*finish)(tp_builder *builder, tp_span record); /* may be NULL */
    gboolean loose; /* the opening tag may come late in a record, or not at all */
    /* May be NULL. Whether a file's last record lacks the line that ends those before it. */
    gboolean (*lacks_end)(tp_span before, tp_span record);
} tp_tagging;

gboolean tp_probe_tagged(tp_file *file, tp_span head);
const char *tp_cut_tagged(const void *file, tp_span bytes);
gboolean tp_parse_tagged(tp_piece *piece);

/* What several formats share: lines such as "TI  - Title" and "TI Title", and MeSH headings such as
 * "*Moss/growth". */
gboolean tp_split_medline(tp_span line, tp_span *tag, tp_span *value);
gboolean tp_split_spaced(tp_span line, tp_span *tag, tp_span *value);
void tp_read_descriptor(tp_builder *builder, tp_role role, tp_span value);
/* Values set apart with semicolons. */
void tp_read_list(tp_builder *builder, tp_role role, tp_span value);
/* A note or links that may give the record's DOI. */
void tp_read_leading_doi(tp_builder *builder, tp_role role, tp_span value);

/* The first line of the value that follows `line_start`, such as "\nDB  -", or an empty span. */
tp_span tp_tagged_value(tp_span record, const char *line_start);

#define TP_TAGGED_FORMAT(tagging)                                                                  \
    {                                                                                              \
        .probe = tp_probe_tagged, .cut = tp_cut_tagged, .parse = tp_parse_tagged,                  \
        .kind = (tagging)                                                                          \
    }

#endif
