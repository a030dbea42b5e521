#include "topics/describe/topics.h"

#include <stdlib.h>

static void free_topics(tp_topic *items, size_t count)
{
    for (size_t t = 0; t < count; t++) {
        tp_topic *topic = &items[t];
        for (size_t i = 0; i < topic->heading_count; i++)
            g_free(topic->headings[i].text);
        g_free(topic->headings);
        g_free(topic->keywords);
        g_free(topic->name);
        g_free(topic->centre);
        free_topics(topic->subtopics, topic->subtopic_count);
    }
    g_free(items);
}

void tp_topics_free(tp_topics *topics)
{
    if (!topics)
        return;
    free_topics(topics->items, topics->count);
    for (size_t i = 0; i < topics->theme_count; i++)
        g_free(topics->themes[i].name);
    for (size_t i = 0; topics->branches && i + 1 < topics->count; i++)
        g_free(topics->branches[i].name);
    g_free(topics->themes);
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

void tp_copy_subtopics(const tp_topic *from, tp_topic *to)
{
    to->subtopic_count = from->subtopic_count;
    to->subtopics = g_memdup2(from->subtopics, from->subtopic_count * sizeof *from->subtopics);
    for (size_t s = 0; s < to->subtopic_count; s++) {
        tp_topic *own = &to->subtopics[s];
        own->name = g_strdup(own->name);
        own->keywords = g_memdup2(own->keywords, own->keyword_count * sizeof *own->keywords);
        own->centre = g_memdup2(own->centre, own->centre_count * sizeof *own->centre);
        own->headings = g_memdup2(own->headings, own->heading_count * sizeof *own->headings);
        for (size_t i = 0; i < own->heading_count; i++)
            own->headings[i].text = g_strdup(own->headings[i].text);
    }
}

void tp_copy_grouping(const tp_topics *from, tp_topics *to)
{
    to->branches = g_new0(tp_branch, to->count);
    for (size_t i = 0; i + 1 < to->count; i++) {
        to->branches[i] = from->branches[i];
        to->branches[i].name = g_strdup(from->branches[i].name);
    }
    to->theme_count = from->theme_count;
    to->themes = g_new0(tp_theme, to->theme_count);
    for (size_t i = 0; i < to->theme_count; i++)
        to->themes[i].size = from->themes[i].size;
    for (size_t t = 0; t < to->count; t++)
        to->items[t].theme = from->items[t].theme;
}

void tp_take_levels(tp_topics *topics, tp_topics *other)
{
    topics->themes = g_steal_pointer(&other->themes);
    topics->theme_count = other->theme_count;
    other->theme_count = 0;
    for (size_t t = 0; t < topics->count; t++) {
        tp_topic *own = &topics->items[t];
        own->theme = other->items[t].theme;
        own->clarity = other->items[t].clarity;
        tp_copy_subtopics(&other->items[t], own);
    }
}

const char *tp_topic_label(const tp_topic *topic, char label[TP_LABEL_SIZE])
{
    if (topic->subtopic)
        g_snprintf(label, TP_LABEL_SIZE, "%u.%u", topic->number, topic->subtopic);
    else
        g_snprintf(label, TP_LABEL_SIZE, "%u", topic->number);
    return label;
}

const tp_topic *tp_subtopic_of(const tp_topics *topics, const tp_placement *placement)
{
    return placement->subtopic ? &tp_topic_numbered(topics, placement->topics[0])
                                      ->subtopics[placement->subtopic - 1]
                               : NULL;
}
