/* Lists of documents, for a terminal or as JSON. */
#ifndef TP_REPORT_TERMINAL_HITS_H
#define TP_REPORT_TERMINAL_HITS_H

#include "model/query/hits.h"
#include "report/json.h"

/* Many run at once. The record of a passage has only that text, and a field "place". */
typedef void (*tp_hit_writer)(const void *data, const tp_hit *hit, const tp_record *record,
                              tp_buffer *out);

/* Writes the hits in their order, but reads each block of records once at most. */
gboolean tp_write_hits(tp_context *context, const tp_model *model, const tp_buffer *hits,
                       tp_hit_writer write, const void *data, tp_buffer *out, GError **error);

/* The model that is asked, and where the answer goes. */
typedef struct {
    tp_context *context;
    const tp_model *model;
    json_object *json; /* the answer goes into this object; if it is NULL, to `out` as text */
    tp_buffer *out;
} tp_response;

typedef struct {
    const char *key;   /* of the list, in JSON */
    const char *score; /* what the hits' scores are */
    /* If set, stands in place of the title: returns a part of the text that the caller frees. */
    char *(*quote)(const void *data, const tp_hit *hit, const tp_record *record);
    /* If set, adds to a hit's JSON. */
    void (*extend)(const void *data, const tp_hit *hit, json_object *item);
    const void *data;
} tp_hit_style;

gboolean tp_render_hits(const tp_response *response, const tp_buffer *hits, tp_hit_style style,
                        GError **error);

/* For writers. The caller frees the caption. */
char *tp_hit_caption(const tp_model *model, const tp_hit *hit, const tp_record *record);
void tp_put_hit_marks(tp_buffer *out, const tp_model *model, const tp_hit *hit,
                      const tp_record *record);

/* Adds the hit's id, topic and marks to the object. */
void tp_json_hit(json_object *item, const tp_model *model, const tp_hit *hit,
                 const tp_record *record);

#endif
