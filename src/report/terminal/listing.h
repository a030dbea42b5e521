/* A model's topics, for a terminal. */
#ifndef TP_REPORT_TERMINAL_LISTING_H
#define TP_REPORT_TERMINAL_LISTING_H

#include "model/model.h"

enum {
    TP_TOPIC_INDENT = 5,    /* the columns that a topic's number takes, */
    TP_TOPIC_NAME_END = 51, /* and with its name */
};

/* Its number and name, to start a row of a table. */
void tp_print_topic_name(const tp_topic *topic, tp_buffer *out);

/* As in "5 topics in 90 passages of 12 documents"; passages only if the model has them. */
void tp_print_scope(const tp_model *model, size_t topics, size_t passages, size_t documents,
                    tp_buffer *out);

/* A line that says what became of the records. */
void tp_print_counts(const tp_model *model, tp_buffer *out);

/* Each topic with up to `keywords` of its keywords, after a line of counts. */
gboolean tp_print_topics(const tp_model *model, size_t keywords, tp_buffer *out, GError **error);

gboolean tp_print_topic(const tp_model *model, const tp_topic *topic, size_t keywords,
                        tp_buffer *out, GError **error);

void tp_print_tree(const tp_topics *topics, tp_buffer *out);

#endif
