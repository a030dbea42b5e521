/* Which column of a table, or key of a JSON object, is which part of a record. */
#ifndef TP_READ_RECORD_COLUMNS_H
#define TP_READ_RECORD_COLUMNS_H

#include "read/format.h"
#include "read/record/roles.h"

enum {
    TP_SURVEYED_RECORDS = 500,
};

typedef struct tp_columns tp_columns;

/* `tags` says that the names are Web of Science's. */
tp_columns *tp_columns_new(gboolean tags);
void tp_columns_free(tp_columns *columns);

/* About how many words of prose the start of a value has; 0 if it is mostly digits and signs. */
size_t tp_count_words(tp_span value);

/* Whether the user gave the name, for the text or the title. */
gboolean tp_is_chosen(const tp_read_options *options, const char *name);

/* Whether the name is usual for text or titles, or the user gave it. */
gboolean tp_names_content(const tp_read_options *options, const char *name);

/* A survey adds columns, numbered from 0, shows them the values of the first records, and decides.
 * From then on, threads may share the columns. */
size_t tp_columns_add(tp_columns *columns, const char *name);
void tp_columns_see(tp_columns *columns, size_t number, tp_span value);
gboolean tp_columns_decide(tp_columns *columns, size_t records, tp_piece *piece);

size_t tp_columns_count(const tp_columns *columns);
/* The column's number, or the count of columns if there is none. */
size_t tp_columns_find(const tp_columns *columns, const char *name);

/* Whether anything but its number tells one record from another. */
gboolean tp_columns_name_records(const tp_columns *columns);
gboolean tp_columns_is_text(const tp_columns *columns, size_t number);
gboolean tp_columns_is_title(const tp_columns *columns, size_t number);

/* How many columns are joined as the text. A record is given all its values once for each `part`,
 * so that they join in the order that the user gave. */
size_t tp_columns_parts(const tp_columns *columns);

/* Gives a record one value, of a column or of a name that the survey may not have met. A value that
 * is `shifted` may belong to another column, and so cannot be the id. */
void tp_columns_put(const tp_columns *columns, size_t part, size_t number, tp_span value,
                    gboolean shifted, tp_builder *builder);
void tp_columns_put_named(const tp_columns *columns, size_t part, const char *name, tp_span value,
                          tp_builder *builder);

#endif
