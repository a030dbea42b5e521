/* What the name of a file that is one document says of it. */
#ifndef TP_TEXT_CORPUS_FILENAME_H
#define TP_TEXT_CORPUS_FILENAME_H

#include <glib.h>

/* Each is "" where the name does not tell. */
typedef struct {
    char year[5];
    char date[11]; /* 1961-01-20 */
    char speaker[128];
    gboolean is_only_label; /* the name says who and when, not what about */
} tp_name_facts;

/* Reads paths such as "1961-Kennedy.txt", "Kennedy/1961-01-20.txt" and "1961/Kennedy.txt". */
tp_name_facts tp_read_file_name(const char *path);

/* The length of the path without its extensions. */
size_t tp_without_extension(const char *path);

#endif
