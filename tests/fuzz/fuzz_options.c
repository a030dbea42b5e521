/* What is parsed beside the documents' formats: matrices, lists of PMIDs, the files and values that
 * options take, and words. The input's first line is a command, an option and perhaps its value;
 * the rest is a file, which is the option's value if that is missing, else the command's input. */
#include <sys/mman.h>
#include <unistd.h>

#include "base/span.h"
#include "fetch/pmids.h"
#include "fuzz.h"
#include "topicle.h"

static const char documents[] =
    "id,title,text,speaker,year\n"
    "a,Moss,Moss grew on the damp north wall near the lime kiln,Ann,1999\n"
    "b,Walls,The north wall was damp and the moss grew thick,Bo,2004\n"
    "c,Crabs,Crabs fed at low tide (LT) near the harbour,Ann,2011\n"
    "d,Tides,At low tide the harbour crabs hid from the ferry,Bo,2020\n";
static const char matrix[] = "name,a,b,c\nx,1,0,2\ny,0,3,1\nz,4,1,0\n";

/* Those that name no file, or whose file the fuzzer writes. */
static const char valued[] = "where|years|keep|split|by|across|min-df|header|text-column|lines";
static const char filed[] = "weights|guide|synonyms|stop-words|metadata|cell-weights";

typedef struct {
    int descriptor;
    char path[32];
} memory_file;

static memory_file file_of(tp_span bytes)
{
    memory_file file = {.descriptor = memfd_create("input", 0)};
    g_assert(write(file.descriptor, bytes.at, tp_span_length(bytes)) >= 0);
    g_snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

static void read_pmids(const char *path)
{
    g_autoptr(tp_context) context = tp_context_new(1, NULL);
    g_auto(tp_names) pmids = {0};
    g_autoptr(GError) error = NULL;
    gboolean ok = tp_read_pmids(context, path, &pmids, &error);
    g_assert(ok == !error);
}

static void run(const char *command, const char *option, const char *value, const char *input)
{
    topicle_job *job = topicle_job_new(command);
    topicle_job_set(job, "threads", "1");
    topicle_job_set(job, "k", "2");
    topicle_job_set(job, "max-iter", "2");
    topicle_job_add_argument(job, input);
    if (topicle_job_set(job, option, value) != TOPICLE_OK || topicle_job_run(job) != TOPICLE_OK)
        g_assert(topicle_job_error(job));
    topicle_job_free(job);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tp_span bytes = {(const char *)data, (const char *)data + size}, line, command, name;
    if (!tp_next_line(&bytes, &line) || !tp_next_part(&line, ' ', &command) ||
        !tp_next_part(&line, ' ', &name) || tp_find(bytes, "%PDF-"))
        return 0;
    gboolean factor = tp_is(command, "factor");
    memory_file fuzzed = file_of(bytes), sound = file_of(tp_span_of(factor ? matrix : documents));
    g_autofree char *option = g_strndup(name.at, tp_span_length(name));
    g_autofree char *value = tp_span_empty(line) ? NULL : g_strndup(line.at, tp_span_length(line));
    if (tp_is(command, "pubmed"))
        read_pmids(fuzzed.path);
    else if (tp_is_one_of(name, filed))
        run(factor ? "factor" : "cluster", option, fuzzed.path, sound.path);
    else if (tp_is_one_of(name, valued))
        run(factor ? "factor" : "cluster", option, value, fuzzed.path);
    close(fuzzed.descriptor);
    close(sound.descriptor);
    return 0;
}
