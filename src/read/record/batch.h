/* Records, packed so that a batch can be kept, or written to disk, as one run of bytes. */
#ifndef TP_READ_RECORD_BATCH_H
#define TP_READ_RECORD_BATCH_H

#include "base/buffer.h"

/* Field names that mean the same in every format. Other fields keep the name that the file gave
 * them. A field with several values joins them with TP_VALUE_SEPARATOR. */
#define TP_VALUE_SEPARATOR "; "
#define TP_FIELD_YEAR "year" /* four digits; derived from the date where there is no year */
#define TP_FIELD_PMID "pmid"
#define TP_FIELD_DOI "doi"         /* bare: 10.1000/xyz */
#define TP_FIELD_VERSION "version" /* of a PMID; absent means 1 */
#define TP_FIELD_AUTHORS "authors" /* each "Family, Given" where the format tells them apart */
#define TP_FIELD_JOURNAL "journal"
#define TP_FIELD_VOLUME "volume"
#define TP_FIELD_ISSUE "issue"
#define TP_FIELD_PAGES "pages"
#define TP_FIELD_TYPE "publication_type"
#define TP_FIELD_MESH "mesh" /* descriptors, without qualifiers or stars */
#define TP_FIELD_KEYWORDS "keywords"
#define TP_FIELD_SPEAKER "speaker"
/* In captions and transcripts that mark who speaks, each paragraph of the text is one turn, and
 * this field lists the paragraphs' speakers in order, TP_UNKNOWN_SPEAKER where none is marked. */
#define TP_FIELD_TURNS "turns"
#define TP_UNKNOWN_SPEAKER "?"
#define TP_FIELD_FOLDER "folder" /* the subfolder of an input folder that holds the file */

/* Lent views into a packed record. All are valid UTF-8 and never NULL. In the text, a blank line
 * ends a paragraph. A speaker's turn is named in TP_FIELD_TURNS or, in text that a person typed,
 * starts with "Name: ". */
typedef struct {
    const char *id, *title, *text;
    size_t text_length;
    const char *fields;   /* name, NUL, value, NUL, and so on, up to an empty name */
    size_t fields_length; /* without that empty name */
} tp_record;

/* Unpacks the record at `packed`, and returns where the next one starts. A packed record is its id,
 * title and text, each with a NUL, then its fields. */
const char *tp_record_unpack(const char *packed, tp_record *record);

void tp_record_pack(tp_buffer *out, const tp_record *record);

/* Adds a field to a record's packed ones. */
void tp_field_pack(tp_buffer *fields, const char *name, const char *value);

/* The value of the field with that name, in any letter case, or NULL. */
const char *tp_record_field(const tp_record *record, const char *name);

/* Steps through the fields: start with *cursor = record->fields. */
gboolean tp_next_field(const char **cursor, const char **name, const char **value);

/* A PubMed citation withdrawn by an update file. */
typedef struct {
    guint64 pmid;
    guint version;
} tp_deletion;

/* Consecutive records of one file. */
typedef struct {
    const char *source; /* the file's path as the user would name it; lent for the call */
    size_t file;        /* counts the files read, from 0; not yet set in `prepare` */
    size_t count;
    gboolean has_abstracts; /* the format or the column's name says so */
    tp_buffer records;      /* packed */
    tp_buffer deletions;    /* tp_deletion, which follow the records */
    size_t piece;           /* rises by 1 from piece to piece of an input, the same in every run */
    size_t turn;            /* see share.h */
} tp_batch;

#endif
