/* Where a run will write, and what it may replace there: files that topicle wrote, others only by
 * force, and never one that the run reads. */
#ifndef TP_BASE_OUTPUT_DESTINATION_H
#define TP_BASE_OUTPUT_DESTINATION_H

#include "base/output/manifest.h"

/* The entry for an option table, given the offset of its gboolean. */
#define TP_FORCE_OPTION(offset)                                                                    \
    {                                                                                              \
        "force", TP_FLAG, offset,                                                                  \
            .unrecorded = TRUE,                                                                    \
            .help = "Replace even files that topicle did not write; never an input"                \
    }

typedef struct tp_destination tp_destination;

/* The files that a command writes together. Only `kind` is required. */
typedef struct {
    const char *kind;     /* it replaces the folder's last set of this kind */
    const char *files[8]; /* those that it always has */
    const char *marker;   /* shows that the set is whole: removed first, and put in place last */
    const char *core;     /* source of the others, so never removed first; `check` guards it */
    const char *signs[2]; /* files that identify an earlier set without a manifest */
    gboolean (*check)(const tp_destination *destination, GError **error);
} tp_file_set;

/* Start one with {0}. */
struct tp_destination {
    const tp_file_set *set;
    char *folder;
    char *name; /* of a single file; otherwise NULL */
    gboolean force;
    tp_buffer inputs;
};

void tp_destination_set_folder(tp_destination *destination, const char *folder,
                               const tp_file_set *set, gboolean force);
void tp_destination_set_file(tp_destination *destination, const char *path, gboolean force);
void tp_destination_clear(tp_destination *destination);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_destination, tp_destination_clear)

/* An input is known under any name or link. "-" is standard input. */
void tp_destination_add_input(tp_destination *destination, const char *path);
gboolean tp_destination_reads(const tp_destination *destination, const char *path);

/* Fails if the folder, or any file that the set always has, may not be written. */
gboolean tp_destination_check(const tp_destination *destination, GError **error);
gboolean tp_destination_check_file(const tp_destination *destination, const char *name,
                                   GError **error);

/* Whether the folder shows the set's signs, though the manifest lists none of them. */
gboolean tp_destination_has_unlisted_set(const tp_destination *destination, GTree *manifest);

#endif
