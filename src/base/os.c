#include "base/os.h"

#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Define TP_PORTABLE to try the portable forms on Linux. */
#if defined(__linux__) && !defined(TP_PORTABLE)
#define ON_LINUX
#include <linux/magic.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#endif

#define CONTROL_GROUPS "/sys/fs/cgroup"
#define LARGE_TEMPORARY_FOLDER "/var/tmp"

int tp_usable_cores(void)
{
#ifdef ON_LINUX
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
#endif
    return (int)g_get_num_processors();
}

static uint64_t limit_in(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && g_ascii_isdigit(*text)
               ? g_ascii_strtoull(text, NULL, 10)
               : UINT64_MAX;
}

/* A container's limit is at the top of Linux's control groups, and a batch job's further down.
 * Other systems have none of these files, and so no limit. */
static uint64_t control_group_limit(void)
{
    uint64_t least = limit_in(CONTROL_GROUPS "/memory", "memory.limit_in_bytes");
    g_autofree char *list = NULL;
    const char *own =
        g_file_get_contents("/proc/self/cgroup", &list, NULL, NULL) ? strstr(list, "0::/") : NULL;
    own = own ? own + strlen("0::") : "";
    g_autofree char *folder = g_strdup_printf(CONTROL_GROUPS "%.*s", (int)strcspn(own, "\n"), own);
    for (; strlen(folder) >= strlen(CONTROL_GROUPS); *strrchr(folder, '/') = '\0')
        least = MIN(least, limit_in(folder, "memory.max"));
    return least;
}

size_t tp_total_memory(void)
{
    const uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t group = control_group_limit();
    uint64_t total = MIN(machine, group);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        total = MIN(total, limit.rlim_cur);
    return (size_t)MIN(total, SIZE_MAX);
}

void tp_prefer_huge_pages(void *memory, size_t bytes)
{
#ifdef ON_LINUX
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

void tp_trim_heap(void)
{
#if defined(ON_LINUX) && defined(__GLIBC__)
    malloc_trim(0);
#endif
}

const char *tp_temporary_folder(void)
{
#ifdef ON_LINUX
    struct statfs system;
    if (!g_getenv("TMPDIR") && statfs(g_get_tmp_dir(), &system) == 0 &&
        system.f_type == TMPFS_MAGIC && access(LARGE_TEMPORARY_FOLDER, W_OK) == 0)
        return LARGE_TEMPORARY_FOLDER;
#endif
    return g_get_tmp_dir();
}

int tp_open_temporary_file(void)
{
    g_autofree char *path = g_build_filename(tp_temporary_folder(), "topicle-XXXXXX", NULL);
    const int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        unlink(path);
    return descriptor;
}

int tp_open_memory_file(void)
{
#ifdef ON_LINUX
    return memfd_create("topicle", MFD_CLOEXEC);
#else
    return tp_open_temporary_file();
#endif
}

void tp_discard_file_range(int descriptor, uint64_t offset, uint64_t length)
{
#ifdef ON_LINUX
    fallocate(descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset, (off_t)length);
#endif
}

void tp_start_flushing(int descriptor)
{
#ifdef ON_LINUX
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

const char *tp_memrchr(const char *bytes, char byte, size_t length)
{
#ifdef ON_LINUX
    return memrchr(bytes, byte, length);
#else
    while (length--)
        if (bytes[length] == byte)
            return bytes + length;
    return NULL;
#endif
}
