/* The options of `factor`, and what they make of a matrix, for the command and the library alike.
 */
#ifndef TP_API_FACTOR_SETUP_H
#define TP_API_FACTOR_SETUP_H

#include "api/commands/command.h"
#include "nmf/fit.h"
#include "read/matrices/matrix_file.h"

typedef struct {
    char *rank, *folder, *weights, *cell_weights, *w0, *h0;
    gint64 restarts, seed;
    double tolerance, time_limit, l1, l2;
    gboolean normalize_w, textbook, force;
} tp_factor_options;

extern const tp_option_group tp_factor_option_group, tp_matrix_file_option_group;

/* Start one with {0}. */
typedef struct {
    size_t least_rank, most_rank; /* 0 until known */
    tp_fit_plan plan;
    tp_problem *problem;
    tp_values w0, h0;
    const double *column_weights; /* from memory, in place of the options' files; borrowed */
    tp_values cell_weights;
} tp_factor_setup;

/* Checks all that can be checked before the matrix is read. A rank already set stands. */
gboolean tp_factor_plan(const tp_call *call, tp_factor_setup *setup, GError **error);

/* Reads the weights and the start, and makes the problem. Takes the matrix's values. */
gboolean tp_factor_pose(const tp_call *call, tp_matrix_file *matrix, tp_factor_setup *setup,
                        GError **error);

void tp_factor_setup_clear(tp_factor_setup *setup);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_factor_setup, tp_factor_setup_clear)

#endif
