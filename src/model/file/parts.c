#include "model/file/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"

#define PARTS_TABLE                                                                                \
    "CREATE TABLE parts (name TEXT, piece INTEGER, checksum INTEGER, bytes BLOB, "                 \
    "PRIMARY KEY (name, piece))"

enum {
    APPLICATION_ID = 0x5450434c, /* "TPCL" */
    PIECE_BYTES = 256 << 10,     /* SQLite's copies of it stay in the processor's cache */
    MOST_SCHEMA_BYTES = 1 << 16,
    SMALL_PAGE = 1 << 10,
    LARGE_PAGE = 32 << 10,
};

struct tp_parts {
    char *name;
    size_t size;
    uint32_t format;
    sqlite3 *database;
    sqlite3_stmt *statement; /* that adds a piece, or finds one */
    pthread_mutex_t lock;
};

void tp_parts_free(tp_parts *parts)
{
    if (!parts)
        return;
    sqlite3_finalize(parts->statement);
    sqlite3_close(parts->database);
    pthread_mutex_destroy(&parts->lock);
    g_free(parts->name);
    g_free(parts);
}

sqlite3 *tp_parts_database(const tp_parts *parts)
{
    return parts->database;
}

size_t tp_parts_file_size(const tp_parts *parts)
{
    return parts->size;
}

uint32_t tp_parts_format(const tp_parts *parts)
{
    return parts->format;
}

gboolean tp_parts_damaged(const tp_parts *parts, const char *what, GError **error)
{
    return tp_fail(
        error, TP_ERROR_DAMAGED,
        "%s: the model is damaged (%s); restore a copy, or run cluster again with --force",
        parts->name, what);
}

gboolean tp_parts_too_new(const tp_parts *parts, GError **error)
{
    return tp_fail(error, TP_ERROR_INPUT,
                   "%s: a newer version of topicle made this model; upgrade topicle to use it",
                   parts->name);
}

gboolean tp_parts_fail(const tp_parts *parts, GError **error)
{
    const int code = sqlite3_errcode(parts->database);
    int cause = sqlite3_system_errno(parts->database);
    if (code == SQLITE_NOMEM)
        return tp_fail_memory(error);
    if (!cause && code == SQLITE_IOERR)
        sqlite3_file_control(parts->database, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
    if (code == SQLITE_FULL || (cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN)))
        return tp_fail_system(error, parts->name, code == SQLITE_FULL ? ENOSPC : cause);
    if (sqlite3_db_readonly(parts->database, "main") == 1)
        return tp_parts_damaged(parts, sqlite3_errstr(code), error);
    return tp_fail(error, TP_ERROR_SYSTEM, "%s: %s", parts->name, sqlite3_errstr(code));
}

/* A model is replaced and never changed, so it needs no locks. */
static tp_parts *connect_to(const char *path, const char *name, int flags, GError **error)
{
    g_autoptr(tp_parts) parts = g_new0(tp_parts, 1);
    pthread_mutex_init(&parts->lock, NULL);
    parts->name = g_strdup(name);
    g_autofree char *escaped = g_uri_escape_string(path, NULL, FALSE);
    g_autofree char *uri = g_strconcat(
        "file:", escaped, flags & SQLITE_OPEN_READONLY ? "?immutable=1" : "?nolock=1", NULL);
    flags |= SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(uri, &parts->database, flags, NULL) == SQLITE_OK)
        return g_steal_pointer(&parts);
    tp_parts_fail(parts, error);
    return NULL;
}

static gboolean execute(const tp_parts *parts, const char *sql, GError **error)
{
    return sqlite3_exec(parts->database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           tp_parts_fail(parts, error);
}

static gboolean prepare(const tp_parts *parts, const char *sql, sqlite3_stmt **statement,
                        GError **error)
{
    return sqlite3_prepare_v2(parts->database, sql, -1, statement, NULL) == SQLITE_OK ||
           tp_parts_fail(parts, error);
}

static sqlite3_int64 checksum_of(const char *name, size_t piece, const char *bytes, size_t length)
{
    return (sqlite3_int64)tp_hash(bytes, length, tp_hash(name, strlen(name), piece));
}

static sqlite3_stmt *about_piece(const tp_parts *parts, const char *name, size_t piece)
{
    sqlite3_reset(parts->statement);
    sqlite3_bind_text(parts->statement, 1, name, -1, SQLITE_TRANSIENT);
    sqlite3_bind_int64(parts->statement, 2, (sqlite3_int64)piece);
    return parts->statement;
}

tp_parts *tp_parts_create(const char *path, const char *name, gboolean is_large, GError **error)
{
    g_autoptr(tp_parts) parts = connect_to(path, name, SQLITE_OPEN_READWRITE, error);
    g_autofree char *start = g_strdup_printf(
        "PRAGMA page_size = %d; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
        "PRAGMA secure_delete = OFF; PRAGMA cache_size = 24; BEGIN;"
        "PRAGMA application_id = %d; PRAGMA user_version = %d;" PARTS_TABLE,
        is_large ? LARGE_PAGE : SMALL_PAGE, APPLICATION_ID, TP_MODEL_FORMAT);
    return parts && execute(parts, start, error) &&
                   prepare(parts, "INSERT INTO parts VALUES (?, ?, ?, ?)", &parts->statement, error)
               ? g_steal_pointer(&parts)
               : NULL;
}

/* The last piece is short, even if that leaves it empty. */
gboolean tp_parts_put(tp_parts *parts, const char *name, const char *bytes, size_t length,
                      GError **error)
{
    for (size_t piece = 0; piece <= length / PIECE_BYTES; piece++) {
        const char *start = length ? bytes + piece * PIECE_BYTES : "";
        const size_t size = MIN(PIECE_BYTES, length - piece * PIECE_BYTES);
        sqlite3_stmt *insert = about_piece(parts, name, piece);
        sqlite3_bind_int64(insert, 3, checksum_of(name, piece, start, size));
        sqlite3_bind_blob(insert, 4, start, (int)size, SQLITE_STATIC);
        if (sqlite3_step(insert) != SQLITE_DONE)
            return tp_parts_fail(parts, error);
    }
    return TRUE;
}

gboolean tp_parts_finish(tp_parts *parts, GError **error)
{
    return execute(parts, "COMMIT", error);
}

typedef struct {
    char magic[16], before_version[44];
    uint32_t version, vacuum, application;
} header;

/* Returns 0 or an errno value. Only a plain file is read: a pipe might never answer. */
static int read_header(const char *path, header *start, size_t *size)
{
    struct stat status = {0};
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    const gboolean done = fstat(descriptor, &status) == 0 &&
                          (!S_ISREG(status.st_mode) || read(descriptor, start, sizeof *start) >= 0);
    const int cause = done ? 0 : errno;
    *size = (size_t)status.st_size;
    close(descriptor);
    return cause;
}

static gboolean is_ours(const header *start)
{
    return memcmp(start->magic, "SQLite format 3", sizeof start->magic) == 0 &&
           GUINT32_FROM_BE(start->application) == APPLICATION_ID;
}

/* A view or a computed column in the table's place could make a query run for ever. */
static gboolean check_schema(const tp_parts *parts, GError **error)
{
    static const int switches[][2] = {{SQLITE_DBCONFIG_DEFENSIVE, 1},
                                      {SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0},
                                      {SQLITE_DBCONFIG_ENABLE_VIEW, 0},
                                      {SQLITE_DBCONFIG_ENABLE_TRIGGER, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        sqlite3_db_config(parts->database, switches[i][0], switches[i][1], NULL);
    sqlite3_drop_modules(parts->database, NULL);
    sqlite3_limit(parts->database, SQLITE_LIMIT_LENGTH, 2 * PIECE_BYTES);
    sqlite3_limit(parts->database, SQLITE_LIMIT_SQL_LENGTH, MOST_SCHEMA_BYTES);
    g_autoptr(sqlite3_stmt) query = NULL;
    if (!execute(parts, "PRAGMA cell_size_check = ON; PRAGMA cache_size = 24; BEGIN", error) ||
        !prepare(parts,
                 "SELECT 1 FROM sqlite_schema WHERE name = 'parts' AND sql = '" PARTS_TABLE "'",
                 &query, error))
        return FALSE;
    return sqlite3_step(query) == SQLITE_ROW || tp_parts_damaged(parts, "no table of parts", error);
}

tp_parts *tp_parts_open(const char *path, GError **error)
{
    header start = {0};
    size_t size = 0;
    const int cause = read_header(path, &start, &size);
    if (cause) {
        tp_set_system_error(error, path, cause);
        return NULL;
    }
    if (!is_ours(&start))
        return tp_fail_null(error, TP_ERROR_DAMAGED, "%s: not a topicle model, or a damaged one",
                            path);
    g_autoptr(tp_parts) parts = connect_to(path, path, SQLITE_OPEN_READONLY, error);
    if (!parts)
        return NULL;
    parts->size = size;
    const uint32_t version = parts->format = GUINT32_FROM_BE(start.version);
    const gboolean is_known = version > TP_MODEL_FORMAT
                                  ? tp_parts_too_new(parts, error)
                                  : version || tp_parts_damaged(parts, "no format version", error);
    return is_known && check_schema(parts, error) &&
                   prepare(parts, "SELECT rowid, checksum FROM parts WHERE name = ? AND piece = ?",
                           &parts->statement, error)
               ? g_steal_pointer(&parts)
               : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_blob, sqlite3_blob_close)

typedef struct {
    size_t length;
    sqlite3_int64 checksum;
    gboolean has_checksum;
} piece_facts;

static gboolean append_piece(tp_parts *parts, const char *name, size_t piece, tp_buffer *bytes,
                             piece_facts *facts, GError **error)
{
    g_autoptr(sqlite3_blob) blob = NULL;
    sqlite3_stmt *query = about_piece(parts, name, piece);
    if (sqlite3_step(query) != SQLITE_ROW ||
        sqlite3_blob_open(parts->database, "main", "parts", "bytes", sqlite3_column_int64(query, 0),
                          0, &blob) != SQLITE_OK)
        return sqlite3_errcode(parts->database) == SQLITE_DONE
                   ? tp_parts_damaged(parts, name, error)
                   : tp_parts_fail(parts, error);
    facts->has_checksum = sqlite3_column_type(query, 1) != SQLITE_NULL;
    facts->checksum = sqlite3_column_int64(query, 1);
    facts->length = (size_t)sqlite3_blob_bytes(blob);
    if (facts->length > PIECE_BYTES || bytes->length + facts->length > parts->size)
        return tp_parts_damaged(parts, name, error);
    char *room = tp_buffer_reserve(bytes, facts->length);
    if (!room)
        return tp_fail_memory(error);
    bytes->length += facts->length;
    return sqlite3_blob_read(blob, room, (int)facts->length, 0) == SQLITE_OK ||
           tp_parts_fail(parts, error);
}

gboolean tp_parts_get(tp_parts *parts, const char *name, tp_buffer *bytes, GError **error)
{
    bytes->length = 0;
    piece_facts facts = {PIECE_BYTES};
    for (size_t piece = 0; facts.length == PIECE_BYTES; piece++) {
        pthread_mutex_lock(&parts->lock);
        gboolean appended = append_piece(parts, name, piece, bytes, &facts, error);
        pthread_mutex_unlock(&parts->lock);
        if (!appended)
            return FALSE;
        if (facts.has_checksum &&
            facts.checksum !=
                checksum_of(name, piece, bytes->data + piece * PIECE_BYTES, facts.length))
            return tp_parts_damaged(parts, name, error);
    }
    return TRUE;
}
