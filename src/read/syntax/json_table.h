/* A table given as JSON in place of a file's name, so that a program needs no file for its lists.
 */
#ifndef TP_READ_SYNTAX_JSON_TABLE_H
#define TP_READ_SYNTAX_JSON_TABLE_H

#include "base/settings.h"
#include "read/syntax/table.h"

/* NULL unless the text is a JSON object or array. The caller owns the result. */
json_object *tp_parse_json_table(const char *text);

/* An object's member is a row that starts with its key, and an array's element is a row. A row's
 * value is one cell, or an array of them. */
gboolean tp_visit_json_table(json_object *table, tp_row_visitor visit, void *data, GError **error);

#endif
