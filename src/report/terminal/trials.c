#include "report/terminal/trials.h"

#include "report/tables/csv.h"
#include "report/terminal/columns.h"

enum {
    WIDTH = 11,
    BAR_COLUMNS = 20,
    DIGITS = 4,
};

static void print_trial(const tp_trial *trial, tp_buffer *out)
{
    char smallest[32], largest[32];
    tp_printf(out, "%4zu", trial->asked);
    tp_put_figure(out, trial->fit, WIDTH, 3);
    tp_put_figure(out, trial->coherence, WIDTH, 3);
    tp_put_figure(out, trial->diversity, WIDTH, 2);
    tp_put_figure(out, trial->stability, WIDTH, 2);
    tp_put_char(out, ' ');
    for (int column = 0; column < BAR_COLUMNS; column++)
        tp_put(out, column + 0.5 < trial->stability * BAR_COLUMNS ? "■" : " ");
    tp_printf(out, "%*s%*s", WIDTH, tp_grouped(trial->smallest, smallest), WIDTH,
              tp_grouped(trial->largest, largest));
    if (trial->found < trial->asked)
        tp_printf(out, "  only %zu", trial->found);
    tp_put_char(out, '\n');
}

void tp_print_trials(const tp_trials *trials, const char *items, tp_buffer *out)
{
    tp_printf(out, "%4s%*s%*s%*s%*s %*s%*s\n", "k", WIDTH, "fit", WIDTH, "coherence", WIDTH,
              "diversity", WIDTH, "stability", BAR_COLUMNS + WIDTH, "smallest", WIDTH, "largest");
    for (size_t i = 0; i < trials->count; i++)
        print_trial(&trials->items[i], out);
    tp_printf(out,
              "\n  fit: how close the %s lie to their topics; it rises with k, so look for where "
              "it slows\n"
              "  coherence: how often a topic's first ten keywords occur together, from -1 to 1\n"
              "  diversity: the share of those keywords that are distinct; it falls as topics "
              "repeat\n"
              "  stability: the share of %s that keep their topic in a second fit, to nine tenths "
              "of them\n"
              "\nChoose the largest k that still gains fit and is stable, and give it as -k.\n",
              items, items);
}

void tp_write_trials(const tp_trials *trials, tp_buffer *out)
{
    tp_csv_begin(out);
    tp_put(out, "k,fit,coherence,diversity,stability,smallest,largest,found\n");
    for (const tp_trial *trial = trials->items; trial < trials->items + trials->count; trial++) {
        tp_csv_integer(out, (gint64)trial->asked);
        tp_csv_number(out, trial->fit, DIGITS);
        tp_csv_number(out, trial->coherence, DIGITS);
        tp_csv_number(out, trial->diversity, DIGITS);
        tp_csv_number(out, trial->stability, DIGITS);
        tp_csv_integer(out, (gint64)trial->smallest);
        tp_csv_integer(out, (gint64)trial->largest);
        tp_csv_integer(out, (gint64)trial->found);
        tp_csv_end_row(out);
    }
}
