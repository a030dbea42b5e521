/* The calls that only some systems have. Each has a portable form, which does less or is slower.
 * The rest of the code needs only C17 and POSIX. */
#ifndef TP_BASE_OS_H
#define TP_BASE_OS_H

#include <stddef.h>
#include <stdint.h>

/* The cores that this process may run on. */
int tp_usable_cores(void);

/* The bytes that the machine, or this process's container or limit, allows. */
size_t tp_total_memory(void);

/* Asks for huge pages, which save page faults and TLB misses. */
void tp_prefer_huge_pages(void *memory, size_t bytes);

/* Gives freed heap memory back to the system. */
void tp_trim_heap(void);

/* The folder for temporary data: if possible, one that is on a disk and not in memory. */
const char *tp_temporary_folder(void);

/* These two open a file that has no name, so that nothing is left behind, or return -1 and set
 * errno. The first is in the temporary folder, and the second in memory if possible. */
int tp_open_temporary_file(void);
int tp_open_memory_file(void);

/* Frees the disk space of a range that will not be read again. */
void tp_discard_file_range(int descriptor, uint64_t offset, uint64_t length);

/* Starts writing a file to disk without waiting, so that a later fsync has less to do. */
void tp_start_flushing(int descriptor);

/* The last place of `byte` in the bytes, or NULL. */
const char *tp_memrchr(const char *bytes, char byte, size_t length);

#endif
