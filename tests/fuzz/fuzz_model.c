/* Opening a model, and then every use of it. The input is a whole file if it starts as SQLite's do.
 * Otherwise it is the parts, since a mutated file fails its checksums: each is a marker, its name,
 * a newline and its bytes. */
#include <glib/gstdio.h>

#include "base/hash.h"
#include "base/span.h"
#include "fuzz.h"
#include "model/file/parts.h"
#include "read/result_names.h"
#include "topicle.h"

#define MARKER "\n--part--"

static char *folder;

static void empty_folder(void)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
}

static void remove_folder(void)
{
    empty_folder();
    g_rmdir(folder);
}

static gboolean next_part(tp_span *rest, tp_span *name, tp_span *bytes)
{
    if (!tp_skip(rest, MARKER) || !tp_next_line(rest, name))
        return FALSE;
    const char *next = tp_find(*rest, MARKER);
    *bytes = (tp_span){rest->at, next ? next : rest->end};
    rest->at = bytes->end;
    return TRUE;
}

static gboolean write_parts(const char *path, tp_span rest)
{
    g_autoptr(tp_parts) parts = tp_parts_create(path, path, FALSE, NULL);
    for (tp_span line, bytes; next_part(&rest, &line, &bytes);) {
        g_autofree char *name = g_strndup(line.at, tp_span_length(line));
        if (!tp_parts_put(parts, name, bytes.at, tp_span_length(bytes), NULL))
            return FALSE;
    }
    return tp_parts_finish(parts, NULL);
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* Mostly changes one part and keeps its length, as nearly any other change is refused at once. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    uint64_t state = seed;
    tp_span rest = {(const char *)data, (const char *)data + size}, name, bytes, chosen = {0};
    for (size_t count = 1; next_part(&rest, &name, &bytes); count++)
        chosen = tp_random(&state) % count ? chosen : bytes;
    const size_t length = tp_span_length(chosen);
    if (!length || seed % 8 == 0)
        return LLVMFuzzerMutate(data, size, most);
    const size_t start = tp_random(&state) % length, width = MIN(length - start, 8);
    LLVMFuzzerMutate((uint8_t *)chosen.at + start, width, width);
    return size;
}

/* Each word after the command is an argument, or an option as name=value. */
static void run(const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    topicle_job *job = topicle_job_new(words[0]);
    topicle_job_set(job, "threads", "1");
    topicle_job_add_argument(job, folder);
    for (char **word = words + 1; *word; word++) {
        g_auto(GStrv) sides = g_strsplit(*word, "=", 2);
        if (sides[1])
            topicle_job_set(job, sides[0], *sides[1] ? sides[1] : folder);
        else
            topicle_job_add_argument(job, *word);
    }
    topicle_job_run(job);
    topicle_job_free(job);
}

static gboolean open_and_assign(void)
{
    topicle_model *model = NULL, *assigned = NULL;
    topicle_job *job = topicle_job_new("assign");
    topicle_job_set(job, "threads", "1");
    topicle_job_add_text(job, NULL, "The flood wall",
                         "Rents rose.\n\nThe river flooded our schools.");
    const gboolean opened = topicle_job_open(job, folder, &model) == TOPICLE_OK;
    if (opened)
        topicle_job_assign(job, model, &assigned);
    topicle_model_free(model);
    topicle_model_free(assigned);
    topicle_job_free(job);
    return opened;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const uses[] = {"show",
                                       "show json=true",
                                       "show tree=true",
                                       "show markdown=true",
                                       "show topic=1 min-share=0.1",
                                       "show document=invented-speech-01",
                                       "show term=flood",
                                       "show search=river,cellars",
                                       "show by=speaker",
                                       "show against=",
                                       "edit split 1",
                                       "edit merge 1 2",
                                       "edit move invented-speech-01 3",
                                       "edit undo"};
    if (!folder) {
        folder = g_dir_make_tmp("topicle-fuzz-XXXXXX", NULL);
        atexit(remove_folder);
    }
    empty_folder();
    tp_span bytes = {(const char *)data, (const char *)data + size}, start = bytes;
    const gboolean is_file = tp_skip(&start, "SQLite");
    g_autofree char *path = g_build_filename(folder, TP_MODEL_FILE, NULL);
    if (g_file_set_contents_full(path, is_file ? bytes.at : "", is_file ? (gssize)size : 0,
                                 G_FILE_SET_CONTENTS_NONE, 0600, NULL) &&
        (is_file || write_parts(path, bytes)) && open_and_assign())
        for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
            run(uses[i]);
    return 0;
}
