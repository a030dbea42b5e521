/* What questions share: their options, and how a list is paged, sampled and exported. */
#ifndef TP_API_REQUESTS_LISTS_H
#define TP_API_REQUESTS_LISTS_H

#include "report/tables/export.h"

typedef struct {
    char **topics, **like, **marks;
    gint64 sample, seed, top, offset;
    char *document, *term, *search, *by, *against, *export, *format;
    double min_share;
    gboolean shares, duplicates, tree, markdown, methods, html, force;
} tp_question_options;

typedef struct {
    tp_response response;
    const tp_settings *settings;
    const tp_question_options *options;
    const tp_export_format *format; /* or NULL */
} tp_asking;

/* --top, or else `usual`. */
size_t tp_top_or(const tp_asking *self, size_t usual);

/* The first item to list. A JSON answer to a question with --offset also gets the total. */
size_t tp_page_start(const tp_asking *self, size_t total);

/* Keeps the hits that --offset and --top ask for. */
void tp_keep_page(const tp_asking *self, tp_buffer *hits, size_t usual);

/* Pages and samples the hits, and lists or exports them. `score` names their scores. */
gboolean tp_deliver_hits(const tp_asking *self, tp_buffer *hits, size_t usual, const char *score,
                         GError **error);

/* Sets the format that --export or --format asks for, if either does. */
gboolean tp_choose_format(tp_asking *self, GError **error);

#endif
