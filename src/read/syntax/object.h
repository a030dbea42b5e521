/* A parsed JSON value as records: an object, or a page of search results that holds many. */
#ifndef TP_READ_SYNTAX_OBJECT_H
#define TP_READ_SYNTAX_OBJECT_H

#include <json.h>

#include "read/record/columns.h"

/* The array of records within an object that is not one itself, or NULL. The object owns it.
 * One that is `alone` in its file may also be a table, by key or by column. */
json_object *tp_object_records(const tp_file *file, json_object *value, gboolean alone);

/* Shows the file's columns a record, or gives it to the builder without ending it. */
void tp_object_survey(tp_piece *piece, json_object *record);
void tp_object_put(tp_piece *piece, json_object *record);

#endif
