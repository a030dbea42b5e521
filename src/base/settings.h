/* Options. Each module declares a struct and a table that gives its fields their names, defaults
 * and help; parsing, --help, the manual page and the recorded settings all come from the tables. */
#ifndef TP_BASE_SETTINGS_H
#define TP_BASE_SETTINGS_H

#include <json.h>
#include <stddef.h>

#include "base/error.h"

typedef enum {
    TP_FLAG,    /* gboolean */
    TP_INTEGER, /* gint64, from min to max */
    TP_NUMBER,  /* double, from min to max */
    TP_STRING,  /* char *, NULL if unset */
    TP_CHOICE,  /* int: the place of the value in a placeholder such as "auto|tfidf" */
    TP_LIST,    /* char **, NULL if unset; each use adds one */
} tp_option_kind;

typedef struct {
    const char *name;
    tp_option_kind kind;
    size_t offset;           /* of its field in the group's struct */
    const char *placeholder; /* the value, as help shows it */
    const char *fallback;    /* the default, as a user would type it; else zero or NULL */
    const char *help;
    const char *letters; /* short names: "kr" gives -k and -r */
    double min, max;
    gboolean common;     /* help shows it first */
    gboolean unrecorded; /* it cannot change the result */
} tp_option;

typedef struct {
    const char *title;
    size_t size;              /* of the struct */
    const tp_option *options; /* ends with {0} */
} tp_option_group;

typedef struct tp_settings tp_settings;

/* Every group at its defaults. `groups` ends with NULL and must outlive the result. */
tp_settings *tp_settings_new(const tp_option_group *const *groups);
void tp_settings_free(tp_settings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_settings, tp_settings_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* `name` is a long name or a letter, without dashes. A flag takes NULL, "true" or "false". */
gboolean tp_settings_set(tp_settings *settings, const char *name, const char *value,
                         GError **error);

/* Puts an option that holds text, or a list, back as if it had never been given. */
void tp_settings_unset(tp_settings *settings, const char *name);

/* Sets an option from JSON. null sets nothing, an array gives a list its items, and anything else
 * is taken as text. */
gboolean tp_settings_set_json(tp_settings *settings, const char *name, json_object *value,
                              GError **error);

/* NULL unless all of the text is JSON. The caller owns the result. */
json_object *tp_parse_json(const char *text);

/* Reads a JSON object, which the caller owns; and sets the option that each of its keys names. */
json_object *tp_parse_options(const char *text, GError **error);
gboolean tp_settings_set_all(tp_settings *settings, json_object *options, GError **error);

/* The group's struct, which the settings own; NULL if they lack the group. */
void *tp_settings_values(const tp_settings *settings, const tp_option_group *group);

gboolean tp_settings_given(const tp_settings *settings, const char *name);

/* Lends the first value that was given; NULL if none was, or if it turned a flag off. */
const char *tp_settings_text(const tp_settings *settings, const char *name);

/* Reads a number such as "5" or a range such as "5..40", from 1 to `limit`. */
gboolean tp_parse_range(const char *text, guint64 limit, guint64 *least, guint64 *most);

/* Visits each recorded option's value as text, in table order: once for each item of a list, and
 * with NULL for an option that has no value. */
typedef void (*tp_setting_visitor)(void *data, const tp_option *option, const char *value,
                                   gboolean given);
void tp_settings_each(const tp_settings *settings, tp_setting_visitor visit, void *data);

#endif
