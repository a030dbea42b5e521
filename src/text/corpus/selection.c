#include "text/corpus/selection.h"

#include <stdlib.h>

#include "read/record/retraction.h"
#include "text/corpus/fields.h"
#include "text/language/fold.h"
#include "text/redaction/prose.h"

enum {
    MOST_FIELDS_NAMED = 40,
    MOST_VALUES_NAMED = 8,
};

typedef struct {
    char *field, *value;
    const char *typed;
    gboolean negated;
    gboolean names_retractions; /* which not every source gives as a type */
    atomic_bool has_field, has_value;
    tp_names examples;
    gboolean is_prose; /* if so, messages must not quote it: the model saves them */
} condition;

struct tp_selection {
    condition *conditions;
    size_t count;
    const char *years;
    long first_year, last_year;
    atomic_size_t seen, selected, undated;
    tp_names fields;
};

static char *unquoted(char *text)
{
    size_t length = strlen(g_strstrip(text));
    if (length < 2 || !strchr("\"'", *text) || text[length - 1] != *text)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static gboolean parse_condition(const char *typed, condition *self, GError **error)
{
    self->typed = typed;
    self->field = g_utf8_make_valid(typed, -1);
    char *sign = strchr(self->field, '=');
    if (sign && sign > self->field && !strchr("<>", sign[-1])) {
        self->negated = sign[-1] == '!';
        const char *value = unquoted(sign + 1 + (sign[1] == '='));
        self->value = tp_caseless(value, strlen(value));
        sign[-self->negated] = '\0';
    }
    return (self->value && *g_strstrip(self->field)) ||
           tp_fail(error, TP_ERROR_OPTION,
                   "--where takes FIELD=VALUE or FIELD!=VALUE, as in speaker=Lincoln, not \"%s\"",
                   typed);
}

gboolean tp_parse_years(const char *years, long *first_year, long *last_year, GError **error)
{
    g_autofree char *typed = g_utf8_make_valid(years, -1);
    g_auto(GStrv) parts = g_regex_split_simple(
        "^\\s*(?=.*\\d)(\\d{4})?\\s*(\\.\\.\\.?|[-–:]|to|$)\\s*(\\d{4})?\\s*$", typed, 0, 0);
    guint count = g_strv_length(parts);
    if (count > 2) {
        const char *last = !*parts[2] ? parts[1] : count > 3 ? parts[3] : "";
        *first_year = strtol(parts[1], NULL, 10);
        *last_year = *last ? strtol(last, NULL, 10) : G_MAXINT;
    }
    return (count > 2 && *first_year <= *last_year) ||
           tp_fail(error, TP_ERROR_OPTION,
                   "--years takes a range such as 1990..2005, 1990.. or ..2005, not \"%s\"", typed);
}

static gboolean is_wanted(const condition *self, const char *value, size_t length)
{
    g_autofree char *own = tp_caseless(value, length);
    return strchr(self->value, '*') ? g_pattern_match_simple(self->value, own)
                                    : g_str_equal(self->value, own);
}

static gboolean names_retractions(const condition *self)
{
    const tp_record sample = {"", "", "", .fields = TP_FIELD_TYPE "\0" TP_RETRACTED_TYPE "\0"};
    const char *type = tp_field_value(&sample, self->field);
    return type && *type &&
           (g_str_equal(self->value, "retracted") ||
            (strstr(self->value, "retract") && is_wanted(self, type, strlen(type))));
}

tp_selection *tp_selection_new(const tp_text_options *options, GError **error)
{
    g_autoptr(tp_selection) self = g_new0(tp_selection, 1);
    self->count = options->where ? g_strv_length(options->where) : 0;
    self->conditions = g_new0(condition, self->count);
    self->years = options->years;
    for (size_t i = 0; i < self->count; i++) {
        if (!parse_condition(options->where[i], &self->conditions[i], error))
            return NULL;
        self->conditions[i].names_retractions = names_retractions(&self->conditions[i]);
    }
    return !self->years || tp_parse_years(self->years, &self->first_year, &self->last_year, error)
               ? g_steal_pointer(&self)
               : NULL;
}

void tp_selection_free(tp_selection *self)
{
    if (!self)
        return;
    for (size_t i = 0; i < self->count; i++) {
        g_free(self->conditions[i].field);
        g_free(self->conditions[i].value);
        tp_names_clear(&self->conditions[i].examples);
    }
    g_free(self->conditions);
    tp_names_clear(&self->fields);
    g_free(self);
}

static gboolean matches(condition *self, const tp_record *record)
{
    const char *rest = tp_field_value(record, self->field), *value;
    gboolean found = self->names_retractions && tp_is_retracted(record);
    if ((rest || self->names_retractions) && !self->has_field)
        self->has_field = TRUE;
    found = found || (rest ? is_wanted(self, rest, strlen(rest)) : !*self->value);
    if (rest && strchr(rest, ';'))
        for (size_t length; !found && tp_next_value(&rest, &value, &length);)
            found = is_wanted(self, value, length);
    if (found && !self->has_value)
        self->has_value = TRUE;
    return found;
}

/* Several wanted values of one field are alternatives. */
static gboolean matches_any(tp_selection *self, const char *field, const tp_record *record)
{
    for (condition *other = self->conditions; other < self->conditions + self->count; other++)
        if (!other->negated && g_ascii_strcasecmp(other->field, field) == 0 &&
            matches(other, record))
            return TRUE;
    return FALSE;
}

/* The counts change by `step`. */
static gboolean judge(tp_selection *self, const tp_record *record, int step)
{
    if (!self->count && !self->years)
        return TRUE;
    gboolean selected = TRUE;
    for (size_t i = 0; i < self->count; i++) {
        condition *own = &self->conditions[i];
        selected &= matches(own, record) ? !own->negated
                                         : own->negated || matches_any(self, own->field, record);
    }
    if (self->years) {
        const char *text = tp_record_field(record, TP_FIELD_YEAR);
        long year = text ? strtol(text, NULL, 10) : 0;
        self->undated += year ? 0 : step;
        selected &= year && year >= self->first_year && year <= self->last_year;
    }
    self->seen += step;
    self->selected += selected ? step : 0;
    return selected;
}

gboolean tp_selects(tp_selection *self, const tp_record *record)
{
    return judge(self, record, 1);
}

void tp_selection_withdraw(tp_selection *self, const tp_record *record)
{
    judge(self, record, -1);
}

static gboolean holds_prose(const tp_record *record, const char *wanted)
{
    for (const char *cursor = record->fields, *name, *value; tp_next_field(&cursor, &name, &value);)
        if (value == wanted)
            return tp_field_is_prose(record, name, value);
    return wanted == record->title && tp_title_is_text(record);
}

/* Gathers the names and values that a message will quote. */
static gboolean survey(void *data, size_t document, const tp_record *record, GError **error)
{
    tp_selection *self = data;
    const char *name, *value;
    for (const char *cursor = record->fields;
         self->fields.count < MOST_FIELDS_NAMED && tp_next_field(&cursor, &name, &value);)
        tp_names_add_text(&self->fields, name);
    for (condition *own = self->conditions; own < self->conditions + self->count; own++) {
        const char *rest = tp_field_value(record, own->field);
        own->is_prose = own->is_prose || holds_prose(record, rest);
        for (size_t length; rest && own->examples.count < MOST_VALUES_NAMED &&
                            tp_next_value(&rest, &value, &length);)
            tp_names_add(&own->examples, value, length);
    }
    return TRUE;
}

static char *list_of(const tp_names *names, const char *quote)
{
    GString *list = g_string_new(NULL);
    for (uint32_t i = 0; i < names->count; i++)
        g_string_append_printf(list, "%s%s%s%s", i ? ", " : "", quote, tp_name(names, i), quote);
    return g_string_free(list, FALSE);
}

static gboolean report_condition(tp_context *context, const tp_selection *self,
                                 const condition *own, GError **error)
{
    if (!own->has_field) {
        g_autofree char *fields = list_of(&self->fields, "");
        return tp_fail(error, TP_ERROR_INPUT,
                       "--where: no document has a field \"%s\"; the fields are id, title%s%s",
                       own->field, *fields ? ", " : "", fields);
    }
    if (own->has_value)
        return TRUE;
    g_autofree char *values = own->is_prose ? g_strdup("") : list_of(&own->examples, "\"");
    g_autofree char *message =
        g_strdup_printf("--where %s: no document has that value%s%s", own->typed,
                        *values ? "; some that occur are " : "", values);
    if (!self->selected && !own->negated)
        return tp_fail(error, TP_ERROR_INPUT, "%s", message);
    tp_note(context, "%s", message);
    return TRUE;
}

static gboolean pool_findings(tp_selection *self, GError **error)
{
    size_t counts[] = {self->seen, self->selected, self->undated};
    gboolean done = tp_all_sum(counts, G_N_ELEMENTS(counts), sizeof *counts, error);
    self->seen = counts[0];
    self->selected = counts[1];
    self->undated = counts[2];
    for (condition *own = self->conditions; done && own < self->conditions + self->count; own++) {
        uint32_t found[] = {own->has_field, own->has_value};
        done = tp_all_sum(found, G_N_ELEMENTS(found), sizeof *found, error);
        own->has_field = found[0];
        own->has_value = found[1];
    }
    return done;
}

gboolean tp_selection_report(tp_context *context, tp_selection *self, const tp_corpus *corpus,
                             GError **error)
{
    if (!pool_findings(self, error))
        return FALSE;
    size_t seen = self->seen, selected = self->selected, undated = self->undated;
    if (!seen)
        return TRUE;
    gboolean has_news = FALSE;
    for (size_t i = 0; i < self->count; i++)
        has_news |= !self->conditions[i].has_field || !self->conditions[i].has_value;
    if (has_news && !tp_corpus_each_record(context, corpus, survey, self, error))
        return FALSE;
    for (size_t i = 0; i < self->count; i++)
        if (!report_condition(context, self, &self->conditions[i], error))
            return FALSE;
    if (undated == seen)
        return tp_fail(error, TP_ERROR_INPUT,
                       "--years: no document has a year or a date; --metadata can supply them");
    if (!selected)
        return tp_fail(error, TP_ERROR_INPUT, "none of the %zu documents passes %s", seen,
                       !self->years  ? "--where"
                       : self->count ? "both --where and --years"
                                     : "--years");
    if (undated)
        tp_note(context, "--years left out %zu document%s without a year", undated,
                undated == 1 ? "" : "s");
    return TRUE;
}
