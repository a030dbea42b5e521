/* A correction to a model. Edits never change H: they amend, one after another, the placements
 * that the classifier gives, for the model's own documents and for new ones alike. */
#ifndef TP_MODEL_EDIT_EDIT_H
#define TP_MODEL_EDIT_EDIT_H

#include "topics/place/placement.h"

enum {
    TP_LAST_TOPIC_NUMBER = 9999, /* a number is never used twice, so they outrun the topics */
};

/* Saved models hold these numbers. */
typedef enum {
    TP_EDIT_RENAME, /* its one topic */
    TP_EDIT_MERGE,  /* the first topic takes in the others */
    TP_EDIT_SPLIT,  /* the first topic is divided among all, which stand for the child's 1, 2... */
    TP_EDIT_MOVE,   /* documents, to its one topic */
    TP_EDIT_SAME,   /* a doubtful pair is one work, so its copy is left out */
    TP_EDIT_DIFFERENT,  /* or it is two */
    TP_EDIT_NEW_TOPICS, /* an update's: the child's first ones, which take only later rows */
    TP_EDIT_DISCARD,    /* its topics are no more, and their passages are in none */
} tp_edit_kind;

/* A moved document is known by its content's hash and its id. */
typedef struct {
    uint64_t hash;
    char *id;
} tp_moved;

typedef struct {
    tp_edit_kind kind;
    char *account; /* what was done, in words */
    uint32_t *topics;
    size_t topic_count;
    tp_classifier *child; /* of a split, or of new topics */
    uint32_t arrival;     /* the update that added them */
    tp_moved *moved;      /* in the order of their hashes */
    size_t moved_count;
    uint32_t pair;           /* that was settled: its place among the corpus's */
    GPtrArray *names_before; /* the model's given names */
} tp_edit;

/* Takes the names. A model's revisions share their edits, so these are counted by reference. */
tp_edit *tp_edit_new(tp_edit_kind kind, GPtrArray *names_before);
void tp_edit_free(tp_edit *edit);

/* The edit as it is in a model with more terms: see tp_classifier_widen. The caller frees it. */
tp_edit *tp_edit_widen(tp_context *context, tp_edit *edit, const tp_weighting *wider,
                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_edit, tp_edit_free)

static inline gboolean tp_edit_settles(const tp_edit *edit)
{
    return edit->kind == TP_EDIT_SAME || edit->kind == TP_EDIT_DIFFERENT;
}

gboolean tp_edit_names(const tp_edit *edit, uint32_t topic);

/* The first moved document whose hash is not below this one, or the end of the list. */
const tp_moved *tp_first_moved(const tp_edit *edit, uint64_t hash);

/* One more than the highest number that a topic has ever had. */
size_t tp_topic_width(const tp_classifier *classifier, const GPtrArray *edits);

/* A component of the classifier or of a split's child, with the topic that it stands for now. */
typedef struct {
    const tp_classifier *classifier;
    uint32_t component, topic;
} tp_live_component;

/* The tp_live_component that make up the topics after the edits. The caller owns the list. */
GArray *tp_live_components_new(const tp_classifier *classifier, const GPtrArray *edits);

#endif
