#include "model/file/readable.h"

#include <math.h>

#include "topicle.h"

static const char schema[] =
    "CREATE TABLE about (name TEXT, value TEXT);"
    "CREATE TABLE topics (topic INTEGER PRIMARY KEY, name TEXT, size INTEGER, documents INTEGER, "
    "coherence REAL, steadiness REAL, clarity REAL, theme INTEGER);"
    "CREATE TABLE keywords (topic INTEGER, rank INTEGER, term TEXT, score REAL, weight REAL);"
    "CREATE TABLE documents (record INTEGER PRIMARY KEY, id TEXT, topic INTEGER, share REAL, "
    "runner_up INTEGER, reason TEXT, title TEXT);";

typedef struct {
    const tp_model *model;
    tp_parts *parts;
    sqlite3_stmt *insert;
} filling;

static gboolean start_table(filling *self, const char *sql, GError **error)
{
    sqlite3_finalize(self->insert);
    return sqlite3_prepare_v2(tp_parts_database(self->parts), sql, -1, &self->insert, NULL) ==
               SQLITE_OK ||
           tp_parts_fail(self->parts, error);
}

/* `kinds` has a letter for each value: i for a size_t, r for a double to be rounded to four
 * decimals, d for a double, t for a text. A NaN and a NULL text become NULL. */
static gboolean add_row(const filling *self, GError **error, const char *kinds, ...)
{
    va_list values;
    va_start(values, kinds);
    for (int i = 0; kinds[i]; i++) {
        if (kinds[i] == 'i') {
            sqlite3_bind_int64(self->insert, i + 1, (sqlite3_int64)va_arg(values, size_t));
        } else if (kinds[i] == 't') {
            sqlite3_bind_text(self->insert, i + 1, va_arg(values, const char *), -1, SQLITE_STATIC);
        } else {
            const double value = va_arg(values, double);
            sqlite3_bind_double(self->insert, i + 1,
                                kinds[i] == 'r' ? round(value * 1e4) / 1e4 : value);
        }
    }
    va_end(values);
    sqlite3_step(self->insert);
    return sqlite3_reset(self->insert) == SQLITE_OK || tp_parts_fail(self->parts, error);
}

static gboolean fill_about(filling *self, GError **error)
{
    const tp_model *model = self->model;
    gboolean done = start_table(self, "INSERT INTO about VALUES (?, ?)", error) &&
                    add_row(self, error, "tt", "topicle", TOPICLE_VERSION) &&
                    add_row(self, error, "tt", "command", model->command) &&
                    add_row(self, error, "tt", "settings", model->settings);
    for (guint i = 0; done && i < model->edits->len; i++)
        done = add_row(self, error, "tt", "edit", ((tp_edit *)model->edits->pdata[i])->account);
    return done;
}

static gboolean fill_topics(filling *self, GError **error)
{
    const tp_model *model = self->model;
    const tp_topic *const first = model->topics->items, *const end = first + model->topics->count;
    gboolean done = start_table(self, "INSERT INTO topics VALUES (?, ?, ?, ?, ?, ?, ?, ?)", error);
    for (const tp_topic *topic = first; done && topic < end; topic++)
        done = add_row(self, error, "itiirrri", (size_t)topic->number, topic->name, topic->size,
                       topic->documents, topic->coherence, topic->steadiness, topic->clarity,
                       (size_t)topic->theme);
    done = done && start_table(self, "INSERT INTO keywords VALUES (?, ?, ?, ?, ?)", error);
    for (const tp_topic *topic = first; topic < end; topic++) {
        for (size_t i = 0; done && i < topic->keyword_count; i++) {
            const tp_keyword *keyword = &topic->keywords[i];
            done = add_row(self, error, "iitrd", (size_t)topic->number, i + 1,
                           tp_term_label(model->data.lexicon, keyword->term), keyword->score,
                           model->classifier->weighting.terms[keyword->term].m);
        }
    }
    return done;
}

static gboolean add_document(void *data, size_t index, const tp_record *record, GError **error)
{
    const filling *self = data;
    const tp_placement *own = &self->model->documents[index];
    const tp_reason reason = tp_model_reason(self->model, index);
    return add_row(self, error, "tirdtt", record->id, (size_t)own->topics[0],
                   own->topics[0] ? own->shares[0] : NAN,
                   own->topics[1] ? (double)own->topics[1] : NAN,
                   own->topics[0] ? NULL : tp_reason_text(reason), record->title);
}

gboolean tp_save_tables(tp_context *context, const tp_model *model, tp_parts *parts, GError **error)
{
    if (sqlite3_exec(tp_parts_database(parts), schema, NULL, NULL, NULL) != SQLITE_OK)
        return tp_parts_fail(parts, error);
    filling self = {model, parts};
    const gboolean done =
        fill_about(&self, error) && fill_topics(&self, error) &&
        start_table(&self, "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)", error) &&
        tp_corpus_each_record(context, model->data.corpus, add_document, &self, error);
    sqlite3_finalize(self.insert);
    return done;
}
