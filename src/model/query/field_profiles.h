/* What sets each speaker, journal or other value of a field apart. In a transcript that was split,
 * each passage goes to the one who speaks in it. */
#ifndef TP_MODEL_QUERY_FIELD_PROFILES_H
#define TP_MODEL_QUERY_FIELD_PROFILES_H

#include "model/model.h"

enum {
    TP_FIELD_PROFILE_WORDS = 12,
};

typedef struct {
    char *label;
    size_t documents, rows;
    double *shares; /* by topic's place; each document counts once, however long */
    size_t word_count;
    tp_keyword words[TP_FIELD_PROFILE_WORDS];
} tp_field_profile;

/* Start one with {0}. */
typedef struct {
    size_t values; /* that the field has */
    size_t count;
    tp_field_profile *items; /* those with the most documents, from the most down */
} tp_field_profiles;

gboolean tp_profile_field(tp_context *context, const tp_model *model, const char *field,
                          size_t most, tp_field_profiles *field_profiles, GError **error);

void tp_field_profiles_clear(tp_field_profiles *field_profiles);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_field_profiles, tp_field_profiles_clear)

#endif
