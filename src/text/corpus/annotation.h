/* Completes a batch's records with the fields that lie outside them: in the metadata table, in the
 * file's name and in speakers' labels. */
#ifndef TP_TEXT_CORPUS_ANNOTATION_H
#define TP_TEXT_CORPUS_ANNOTATION_H

#include "text/corpus/metadata.h"

/* Start one with {table, source, is_alone}, for each batch. */
typedef struct {
    tp_metadata *table; /* or NULL */
    const char *source;
    gboolean is_alone; /* the batch has one record */
    /* Of the last record: */
    tp_buffer turns;         /* tp_turn */
    gboolean title_is_label; /* such as "1961-Kennedy", which is no part of what was said */
    tp_buffer fields;
} tp_annotator;

void tp_annotator_clear(tp_annotator *annotator);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_annotator, tp_annotator_clear)

/* Returns whether it changed the record, whose fields it then lends until the next call. A failure
 * to allocate shows in the annotator's buffers. */
gboolean tp_annotate(tp_annotator *self, tp_record *record);

#endif
