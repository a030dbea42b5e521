/* topicle: topics from text, by weighted non-negative matrix factorisation.
 *
 * A job is one run of a command, set up with the names that the command line uses. The library
 * never prints or exits. Different jobs may run on different threads. Text is UTF-8.
 * docs/reference/library.md has examples. */
#ifndef TOPICLE_H
#define TOPICLE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TOPICLE_VERSION "0.1.0"
#define TOPICLE_API __attribute__((visibility("default")))

typedef enum {
    TOPICLE_OK,
    TOPICLE_FAILED,     /* bad input, a full disk, no memory */
    TOPICLE_WRONG_CALL, /* an option or argument cannot be used */
    TOPICLE_CANCELLED,
} topicle_status;

/* Says more than a status does. Later versions may add kinds. */
typedef enum {
    TOPICLE_ERROR_NONE,
    TOPICLE_ERROR_CALL,      /* an option, argument or request cannot be used */
    TOPICLE_ERROR_INPUT,     /* the data is malformed, or cannot give what was asked */
    TOPICLE_ERROR_NOT_FOUND, /* a file, or a model's topic, document, term or field */
    TOPICLE_ERROR_OVERWRITE, /* something that may not be replaced is in the way */
    TOPICLE_ERROR_CONFLICT,  /* the saved model has been changed by someone else */
    TOPICLE_ERROR_DAMAGED,   /* a model's file */
    TOPICLE_ERROR_SYSTEM,    /* the disk, or a permission */
    TOPICLE_ERROR_MEMORY,
    TOPICLE_ERROR_CANCELLED,
} topicle_error_kind;

/* Jobs */

typedef struct topicle_job topicle_job;

/* NULL if there is no such command. */
TOPICLE_API topicle_job *topicle_job_new(const char *command);
/* Accepts NULL. */
TOPICLE_API void topicle_job_free(topicle_job *job);

/* Sets an option, named without dashes. A switch takes NULL as its value. Setting it again replaces
 * the value, or adds one if the option is `repeatable`. */
TOPICLE_API topicle_status topicle_job_set(topicle_job *job, const char *name, const char *value);

/* Sets an option for each key of a JSON object, as in {"topics": 8, "by": ["year", "party"]}. An
 * option that names a list of words also takes the list itself: "weights": {"amyloid": 5}. */
TOPICLE_API topicle_status topicle_job_set_json(topicle_job *job, const char *options);

/* Adds what would stand on the command line after the command, such as an input's path. */
TOPICLE_API void topicle_job_add_argument(topicle_job *job, const char *argument);

/* Adds a copy of a document, for a job that has no arguments. Any of the three may be NULL; without
 * an id, it is known by its number from 1. */
TOPICLE_API void topicle_job_add_text(topicle_job *job, const char *id, const char *title,
                                      const char *text);

typedef struct {
    const char *name, *value;
} topicle_field;

/* The same with fields, such as year or speaker. One whose value is NULL is left out. */
TOPICLE_API void topicle_job_add_document(topicle_job *job, const char *id, const char *title,
                                          const char *text, const topicle_field *fields,
                                          size_t field_count);

/* The same for a row of a table, whose id, title and text are found among its columns as in a file.
 * A NULL value is an empty cell. */
TOPICLE_API void topicle_job_add_row(topicle_job *job, const topicle_field *fields,
                                     size_t field_count);

/* Callbacks run on any of the job's threads, but one at a time. */

/* Takes what the command would print. Returns 0, or an errno value to fail the job. */
typedef int (*topicle_output_callback)(void *user, const char *bytes, size_t length);
/* Takes a remark for the user. */
typedef void (*topicle_note_callback)(void *user, const char *text);
/* `done` runs from 0 to 1 in each stage, or is negative if unknown. Nonzero cancels the job. */
typedef int (*topicle_progress_callback)(void *user, const char *stage, double done);

TOPICLE_API void topicle_job_on_output(topicle_job *job, topicle_output_callback callback,
                                       void *user);
TOPICLE_API void topicle_job_on_note(topicle_job *job, topicle_note_callback callback, void *user);
TOPICLE_API void topicle_job_on_progress(topicle_job *job, topicle_progress_callback callback,
                                         void *user);

/* Does what the command does. A job keeps its options and inputs, and may be run again. */
TOPICLE_API topicle_status topicle_job_run(topicle_job *job);

/* Asks a running job to stop; safe in a signal handler. Returns nonzero if the job has temporary
 * files to remove, so that the process should wait for it before exiting. */
TOPICLE_API int topicle_job_cancel(topicle_job *job);

/* Why the last call failed, in one line, or NULL. The job keeps the text. */
TOPICLE_API const char *topicle_job_error(const topicle_job *job);
TOPICLE_API topicle_error_kind topicle_job_error_kind(const topicle_job *job);

/* Models: topics, and the documents in them. Threads may share one, each with a job of its
 * own, even while it is edited: a call sees it as it was when the call began. */

typedef struct topicle_model topicle_model;

/* These give the caller a model to free, or NULL unless they return TOPICLE_OK. */

/* Runs a "cluster" job. With the option "output", it saves the results too. */
TOPICLE_API topicle_status topicle_job_cluster(topicle_job *job, topicle_model **model);

/* Opens a folder of results, or its model.db. Any job will do; it only takes the error. */
TOPICLE_API topicle_status topicle_job_open(topicle_job *job, const char *path,
                                            topicle_model **model);

/* Runs an "assign" job, all of whose arguments are inputs. `assigned` has the model's topics and
 * the job's documents. The two may be freed in either order. */
TOPICLE_API topicle_status topicle_job_assign(topicle_job *job, topicle_model *model,
                                              topicle_model **assigned);

/* Runs a "cluster" job on the records that a model holds, without its edits. The job takes on the
 * model's value of each option that it was not given; "{}" clears a list of words. */
TOPICLE_API topicle_status topicle_job_recluster(topicle_job *job, const topicle_model *model,
                                                 topicle_model **anew);

/* Runs an "update" job, all of whose arguments are inputs. `updated` is a whole model, with the old
 * documents and the new; `model` does not change. With the option "output", it is saved too. */
TOPICLE_API topicle_status topicle_job_update(topicle_job *job, topicle_model *model,
                                              topicle_model **updated);

/* Accepts NULL. */
TOPICLE_API void topicle_model_free(topicle_model *model);

/* Asks a question or makes an edit. Any job will do; it gives the threads and callbacks, takes the
 * error, and keeps the answer until its next request. Both request and answer are JSON objects.
 *
 * A question has the options of `topicle show`, as in {"topic": 3, "offset": 0, "top": 20}. If it
 * asks for a file, as {"html": true} does, the bytes go to the job's output callback.
 *
 * An edit has the words and options of `topicle edit`, as in {"edit": ["split", 3], "topics": 4}.
 * It changes the model in memory, or after a failure not at all.
 *
 * Either fails with TOPICLE_ERROR_CONFLICT if it has a "state" that is no longer the model's. */
TOPICLE_API topicle_status topicle_job_request(topicle_job *job, topicle_model *model,
                                               const char *request, const char **answer);

enum {
    /* In a folder that the model came from or went to, writes only the edits. The other files
     * follow at the next full save, or the next command there. */
    TOPICLE_SAVE_QUICK = 1,
    TOPICLE_SAVE_FILE = 2,  /* the path names a file, for the model alone */
    TOPICLE_SAVE_FORCE = 4, /* replaces even another's work; never an input */
};

/* Saves a folder of results, as `cluster` does. Any job will do. Fails with TOPICLE_ERROR_CONFLICT
 * if the model there is no longer the one that this was opened from or last saved as. */
TOPICLE_API topicle_status topicle_job_save(topicle_job *job, topicle_model *model,
                                            const char *path, unsigned flags);

/* A hash of the model's documents, topics and edits, for a caller that shows it to several users.
 */
TOPICLE_API void topicle_model_state(const topicle_model *model, char state[17]);

typedef struct {
    int number; /* from 1; edits may leave gaps */
    const char *name;
    size_t documents; /* whose largest topic it is */
    double coherence;
} topicle_topic_info;

typedef struct {
    const char *term;
    double score;
} topicle_keyword_info;

typedef struct {
    const char *term;
    double weight; /* in M */
} topicle_term_info;

typedef struct {
    const char *id; /* NULL if that part of a saved model is damaged, or memory ran out */
    int topic;      /* a number; 0 if the document was left out */
    int fits_poorly;
    double share;       /* of the document that is in its topic */
    const char *reason; /* why it was left out, or "" */
} topicle_document_info;

/* Each fills `info` and returns 1, or returns 0 when `index` is past the last. The model keeps the
 * text, a topic's name only until the next edit. Topics come by number, a topic's keywords best
 * first, terms as the columns of H, and documents in input order. */
TOPICLE_API int topicle_model_topic(const topicle_model *model, size_t index,
                                    topicle_topic_info *info);
TOPICLE_API int topicle_model_keyword(const topicle_model *model, int topic, size_t index,
                                      topicle_keyword_info *info);
TOPICLE_API int topicle_model_document(const topicle_model *model, size_t index,
                                       topicle_document_info *info);
TOPICLE_API int topicle_model_term(const topicle_model *model, size_t index,
                                   topicle_term_info *info);

/* A row is a document that has terms or, if documents are split, a passage. The rank is the number
 * of topics before any edit, since edits change neither W nor H. */
typedef struct {
    size_t documents, topics, rows, rank, terms;
} topicle_shape;

TOPICLE_API void topicle_model_shape(const topicle_model *model, topicle_shape *shape);

/* The caller sets the shape and provides the arrays, filled row by row; any may be NULL. */
typedef struct {
    topicle_shape shape;
    int *labels;           /* each document's topic; 0 if it was left out */
    double *shares;        /* documents × topics; a row sums to 1, or to 0 if it was left out */
    double *w;             /* rows × rank */
    double *h;             /* rank × terms */
    size_t *row_documents; /* each row's document, from 0 */
} topicle_arrays;

/* Any job will do. Refuses a shape that is not the model's. */
TOPICLE_API topicle_status topicle_job_arrays(topicle_job *job, const topicle_model *model,
                                              const topicle_arrays *arrays);

/* Writes "documents" or "passages", as in their CSV files, to the output callback of any job. */
TOPICLE_API topicle_status topicle_job_table(topicle_job *job, const topicle_model *model,
                                             const char *name);

/* Matrices in memory */

/* Without `starts`, `values` holds every cell, row by row. With it, row i's cells are those from
 * starts[i] to starts[i + 1] - 1 of `values`, in the columns that `indices` gives, from 0. */
typedef struct {
    size_t rows, columns;
    const double *values;
    const size_t *starts, *indices;
} topicle_matrix;

/* The caller sets the rank and provides the arrays; any of them may be NULL. */
typedef struct {
    size_t rank;
    double *w;     /* rows × rank, row by row */
    double *h;     /* rank × columns, row by row */
    int *clusters; /* each row's, from 1; 0 if its W is all 0 */
    double loss;
} topicle_factors;

/* Runs a "factor" job on the matrix, with the job's options but for k and output. */
TOPICLE_API topicle_status topicle_job_factorise(topicle_job *job, const topicle_matrix *matrix,
                                                 topicle_factors *factors);

/* A matrix like topicle_matrix, in numbers of either size, as NumPy and SciPy hold them. */
typedef struct {
    size_t rows, columns;
    size_t cells; /* the length of `values` and `indices`, if there are `starts` */
    const void *values, *starts, *indices;
    size_t value_size; /* 4 for float, 8 for double */
    size_t index_size; /* 4 or 8 */
} topicle_values;

/* Start one with {0}. Only `v` and the factors' rank must be set. */
typedef struct {
    topicle_values v;
    const double *weights; /* the diagonal of M: one for each column */
    topicle_values cell_weights;
    topicle_values w, h; /* a start; with `h` alone, H stays fixed and only W is fitted */
    double l1[2], l2[2]; /* added to the job's penalties, for W and for H */
    topicle_factors factors;
    size_t iterations; /* these two are results */
    int converged;
} topicle_nmf;

/* As topicle_job_factorise, with weights and a start from memory. */
TOPICLE_API topicle_status topicle_job_nmf(topicle_job *job, topicle_nmf *nmf);

/* Adds a document for each row of whole counts. `terms` names the columns. */
TOPICLE_API topicle_status topicle_job_add_counts(topicle_job *job, const topicle_values *counts,
                                                  const char *const *terms);

/* Commands and their options, for building help and user interfaces. All text is static. */

typedef struct {
    const char *name, *arguments, *summary, *example;
} topicle_command_info;

typedef struct {
    const char *name, *letters, *group, *help;
    const char *placeholder; /* NULL for a switch */
    const char *fallback;    /* the default, or NULL */
    int common;              /* one of the few that most people want */
    int repeatable;          /* it takes several values, one at a time */
} topicle_option_info;

/* Each fills `info` and returns 1, or returns 0 when `index` is past the last. */
TOPICLE_API int topicle_command(size_t index, topicle_command_info *info);
TOPICLE_API int topicle_option(const char *command, size_t index, topicle_option_info *info);

#ifdef __cplusplus
}
#endif

#endif
