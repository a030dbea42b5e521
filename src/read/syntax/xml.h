/* XML files that hold a series of records, whatever encloses them: a set, nothing, or several whole
 * documents. libxml2 is given the records alone, less the elements that a format has no use for. */
#ifndef TP_READ_SYNTAX_XML_H
#define TP_READ_SYNTAX_XML_H

#include "read/format.h"
#include "read/syntax/sax.h"

/* The lists of names are set apart with bars. All but the first only save libxml2 work. */
typedef struct {
    const char *records;   /* one that can lie within another comes after it */
    const char *unused;    /* elements that are left out whole */
    const char *unwrapped; /* elements of which only the content is kept */
    const char *bare;      /* elements whose attributes are left out */
    tp_sax_handler handler;
} tp_xml_kind;

/* The name of the first element, without its prefix; empty if the text is not XML. */
tp_span tp_xml_root(tp_span head);

const char *tp_cut_xml(const void *file, tp_span bytes);
/* `data` is for the handler. */
gboolean tp_parse_xml(void *data, tp_piece *piece);

#define TP_XML_FORMAT(probe, parse, kind)                                                          \
    {                                                                                              \
        probe, tp_cut_xml, NULL, parse, TRUE, kind                                                 \
    }

/* Makes the parser's fault the piece's. */
gboolean tp_piece_fail_sax(tp_piece *piece, const tp_sax *sax);

typedef struct {
    tp_buffer family, given;
} tp_author;

/* Offers the author as "Family, Given", and empties both names. */
void tp_offer_author(tp_builder *builder, tp_author *author);
void tp_author_clear(tp_author *author);

#endif
