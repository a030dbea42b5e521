/* A record's MeSH headings and author keywords. */
#ifndef TP_TEXT_CORPUS_HEADINGS_H
#define TP_TEXT_CORPUS_HEADINGS_H

#include "base/names.h"
#include "read/record/batch.h"

/* Adds the headings that indexers put on almost everything, such as "Humans". */
void tp_check_tags(tp_names *tags);

/* Visits all but those in `skipped`. The text has no NUL at `length`. */
typedef void (*tp_heading_visitor)(void *data, const char *heading, size_t length);
void tp_each_heading(const tp_record *record, const tp_names *skipped, tp_heading_visitor visit,
                     void *data);

#endif
