#include "topics/describe/topics.h"

#include <stdlib.h>

void tp_topics_free(tp_topics *topics)
{
    if (!topics)
        return;
    for (tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++) {
        for (size_t i = 0; i < topic->heading_count; i++)
            g_free(topic->headings[i].text);
        g_free(topic->headings);
        g_free(topic->keywords);
        g_free(topic->name);
    }
    for (size_t i = 0; topics->branches && i + 1 < topics->count; i++)
        g_free(topics->branches[i].name);
    g_free(topics->items);
    g_free(topics->branches);
    g_free(topics);
}

static int compare_number(const void *number, const void *topic)
{
    return (int)*(const uint32_t *)number - (int)((const tp_topic *)topic)->number;
}

const tp_topic *tp_topic_numbered(const tp_topics *topics, uint32_t number)
{
    return bsearch(&number, topics->items, topics->count, sizeof *topics->items, compare_number);
}
