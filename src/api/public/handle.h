/* The public model: a handle on the latest revision of a tp_model. An edit swaps in a new revision,
 * and a call that is reading the old one keeps it alive until it is done. */
#ifndef TP_API_PUBLIC_HANDLE_H
#define TP_API_PUBLIC_HANDLE_H

#include <pthread.h>

#include "api/commands/command.h"
#include "api/requests/page.h"

struct topicle_model {
    pthread_mutex_t lock; /* guards `current` and `ids`, briefly */
    tp_model *current;
    const char ***ids; /* by block; read when one is first asked for */
    size_t *assigned;  /* if the model is an assignment: its documents in each topic, by place */
    pthread_mutex_t editing, saving; /* each is held through a whole call */
    GHashTable *stamps; /* a model's file to its tp_model_stamp, when last opened or saved here */
    tp_page_cache page;
};

/* The caller frees the result. */
tp_model *tp_current_model(const topicle_model *model);

/* Fails for an assignment, whose topics describe another model's documents. */
gboolean tp_check_not_assigned(const topicle_model *model, GError **error);

/* What the model's file at `path`, or in that folder, held when this model last met it. */
const tp_model_stamp *tp_known_stamp(const topicle_model *model, const char *path);
void tp_remember_stamp(topicle_model *model, const char *path, tp_model_stamp stamp);

#endif
