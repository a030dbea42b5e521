/* Shorthands for building JSON of bounded size with json-c. */
#ifndef TP_REPORT_JSON_H
#define TP_REPORT_JSON_H

#include "base/buffer.h"
#include "base/settings.h"

/* Each adds a member to an object or, with a NULL key, an element to an array. The parent owns it;
 * it is returned on loan. NULL text and a number that is not finite become null. */
json_object *tp_json_add(json_object *parent, const char *key, json_object *value);
json_object *tp_json_object(json_object *parent, const char *key);
json_object *tp_json_array(json_object *parent, const char *key);
void tp_json_text(json_object *parent, const char *key, const char *text);
void tp_json_integer(json_object *parent, const char *key, gint64 value);
void tp_json_number(json_object *parent, const char *key, double value, int digits);
void tp_json_flag(json_object *parent, const char *key, gboolean value);

/* An object with every recorded option's value. */
void tp_json_settings(json_object *parent, const char *key, const tp_settings *settings);

/* Writes the value and a newline; on one line unless `indented`. */
void tp_json_write(tp_buffer *out, json_object *value, gboolean indented);

#endif
