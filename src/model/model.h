/* A fitted model, with the documents that it was fitted to. */
#ifndef TP_MODEL_MODEL_H
#define TP_MODEL_MODEL_H

#include "model/edit/edit.h"
#include "model/update/history.h"
#include "topics/describe/describe.h"

/* Tells saved models apart. `state` is a hash of a model's documents, their topics and its edits,
 * or 0 in format 1. `base` is the state of model.db alone, without edits that wait beside it. */
typedef struct {
    uint32_t edits;
    uint64_t state, base;
} tp_model_stamp;

/* Once made, a model never changes, so threads may share it. An edit or an assignment makes another
 * that borrows from it. */
typedef struct tp_model {
    /* What the run was told, and what it said. */
    char *command;      /* a shell command that repeats it, without -o and --threads */
    char *settings;     /* every recorded option, as a JSON object */
    GPtrArray *notes;   /* strings */
    size_t keywords;    /* for each topic */
    tp_update *updates; /* oldest first */
    size_t update_count;

    tp_dataset data;
    tp_classifier *classifier;
    GPtrArray *given_names; /* by topic number: a name from a guide or an edit, or NULL */
    tp_placement *rows;     /* for each row of the counts */
    GPtrArray *edits;       /* tp_edit, oldest first; `rows` and `documents` show their effect */
    struct tp_parts *file;  /* where an opened model's records and counts stay until needed */
    struct tp_search_index *search_index; /* filled by the first search */

    tp_model_stamp opened;   /* of that file */
    struct tp_model *origin; /* owns all that this model shares with it, or NULL */

    /* These follow from the rest. */
    tp_placement *documents; /* for each record */
    tp_topics *topics;
} tp_model;

tp_model *tp_model_new(void);

/* A model with its own copies of the names and of the list of edits, and as yet no placements or
 * topics. It shares the rest, which `origin` keeps alive. */
tp_model *tp_model_borrow(const tp_model *model, const tp_model *origin);

/* The same, as the start of an edit. The model is not an assignment. */
tp_model *tp_model_revise(const tp_model *model);

/* Models are counted by reference: each of these calls is matched by a free. */
tp_model *tp_model_ref(const tp_model *model);
void tp_model_free(tp_model *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_model, tp_model_free)

GPtrArray *tp_copy_names(const GPtrArray *names);
void tp_model_name_topic(tp_model *model, uint32_t number, const char *name);

/* Works out the documents' placements and the topics of a model without edits. */
gboolean tp_model_describe(tp_context *context, tp_model *model, GError **error);

/* Works out the topics anew. `earlier`, unless NULL, is the model that this one is an edit or an
 * update of. */
gboolean tp_model_describe_topics(tp_context *context, tp_model *model, const tp_model *earlier,
                                  GError **error);

/* Fails, naming the numbers that there are, if no topic has that one. */
const tp_topic *tp_model_topic(const tp_model *model, gint64 number, GError **error);

/* The topic or subtopic that a user calls "3" or "3.2". */
const tp_topic *tp_model_find(const tp_model *model, const char *label, GError **error);

/* A recorded option's value as a user would type it, or NULL if it has none or is a switch that is
 * off. The caller frees it. */
char *tp_model_setting(const tp_model *model, const char *name);

/* Gives the group's options their recorded values, but for those that `settings` were given. */
gboolean tp_model_restore(const tp_model *model, const tp_option_group *group,
                          tp_settings *settings, GError **error);

/* The recorded values of those groups' options. The caller owns the result. */
tp_settings *tp_model_settings(const tp_model *model, const tp_option_group *const *groups,
                               GError **error);

static inline const tp_edit *tp_last_edit(const tp_model *model)
{
    return model->edits->pdata[model->edits->len - 1];
}

/* The place of the last edit that was made by hand, or -1. An update's new topics stay. */
static inline int tp_undoable_edit(const tp_model *model)
{
    int place = (int)model->edits->len - 1;
    while (place >= 0 && ((const tp_edit *)model->edits->pdata[place])->kind == TP_EDIT_NEW_TOPICS)
        place--;
    return place;
}

static inline gboolean tp_model_is_split(const tp_model *model)
{
    return model->data.lexicon->split.kind != TP_SPLIT_NONE;
}

static inline const char *tp_model_rows_name(const tp_model *model)
{
    return tp_model_is_split(model) ? "passages" : "documents";
}

/* Why a record is left out, after the edits. Revisions share their corpus, which knows of none. */
static inline tp_reason tp_model_reason(const tp_model *model, size_t document)
{
    const uint8_t marks = model->documents[document].marks;
    return marks & TP_SETTLED_COPY ? TP_REPEATED_CITATION
           : marks & TP_SET_ASIDE  ? TP_DISCARDED
                                   : model->data.corpus->documents[document].reason;
}

/* Whether a reviewer must screen it: it is no repeat, and was neither deleted nor kept out. */
static inline gboolean tp_is_distinct(tp_reason reason)
{
    return reason == TP_INCLUDED || reason == TP_NO_TEXT || reason == TP_NO_TERMS ||
           reason == TP_DISCARDED;
}

static inline gboolean tp_is_distinct_record(const tp_model *model, size_t document)
{
    return tp_is_distinct(tp_model_reason(model, document));
}

/* An assignment borrows a model's edits, but has documents of its own. */
static inline gboolean tp_is_assignment(const tp_model *model)
{
    return model->origin && model->data.corpus != model->origin->data.corpus;
}

/* What became of the records. */
typedef struct {
    size_t records;
    size_t by_reason[TP_REASON_COUNT]; /* TP_INCLUDED counts those in a topic */
    size_t titles_only, poor_fits, little_text, duplicates; /* among those */
    size_t passages;                                        /* in a topic */
} tp_record_counts;

tp_record_counts tp_count_records(const tp_model *model);

#endif
