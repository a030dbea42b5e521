/* A record's authors, one by one. */
#ifndef TP_TEXT_CORPUS_AUTHORS_H
#define TP_TEXT_CORPUS_AUTHORS_H

#include "read/record/batch.h"

/* The names, whether the source separates them with semicolons, commas, "and" or "&". "Reed BA"
 * becomes "Reed, B.A."; other names stay as they were written. The caller frees the array. */
GPtrArray *tp_authors_of(const tp_record *record);

#endif
