#include "text/duplicates/copies.h"

#include "base/memory.h"
#include "text/duplicates/blocking.h"

typedef struct {
    uint32_t better, other;
} match;

/* Suspects are joined by union-find, in which the root is the best of its group. */
typedef struct {
    uint32_t parent;
    uint32_t rival;  /* of a root: a better suspect that may be the same work, or TP_NONE */
    uint32_t placed; /* of a root: the member that says most exactly where the work is */
    uint8_t verdict; /* by which it joined */
} member;

typedef struct {
    const tp_suspect *suspects;
    member *members;
    tp_buffer matches[TP_SAME_PMID + 1]; /* by verdict */
} grouping;

static const tp_citation *citation_at(const grouping *self, uint32_t place)
{
    return &self->suspects[place].citation;
}

static void compare(void *data, uint32_t better, uint32_t other)
{
    grouping *self = data;
    const tp_verdict verdict =
        tp_compare_citations(citation_at(self, better), citation_at(self, other), &(tp_clues){0});
    if (verdict != TP_UNRELATED)
        tp_push(&self->matches[verdict], match, better, other);
}

static uint32_t root_of(const grouping *self, uint32_t place)
{
    member *members = self->members;
    while (members[place].parent != place)
        place = members[place].parent = members[members[place].parent].parent;
    return place;
}

static int exactness(const tp_citation *citation)
{
    return 4 * !!citation->first_page + 2 * !!citation->doi + !!citation->volume;
}

/* A vague record may match two works, such as a meeting's abstract and the paper. It must not
 * join them. */
static gboolean may_join(const grouping *self, uint32_t a, uint32_t b, tp_verdict verdict)
{
    tp_clues evidence;
    const tp_verdict direct =
        tp_compare_citations(citation_at(self, self->members[a].placed),
                             citation_at(self, self->members[b].placed), &evidence);
    unsigned bars = TP_CLUE_DOI | TP_CLUE_VOLUME | TP_CLUE_PAGES;
    bars |= evidence.same & TP_CLUE_TITLE ? TP_CLUE_AUTHORS : TP_CLUE_TITLE;
    if (verdict == TP_SAME_DESCRIPTION)
        bars |= TP_CLUE_YEAR | TP_CLUE_JOURNAL | TP_CLUE_ISSUE;
    return verdict == TP_SAME_PMID || direct > TP_DOUBTFUL || !(evidence.different & bars);
}

/* The roots of a match's groups, the better first. FALSE if they are one, are both settled, or have
 * two PMIDs. */
static gboolean find_roots(const grouping *self, match *own)
{
    const uint32_t a = root_of(self, own->better), b = root_of(self, own->other);
    const uint32_t a_pmid = citation_at(self, a)->pmid, b_pmid = citation_at(self, b)->pmid;
    *own = (match){MIN(a, b), MAX(a, b)};
    return a != b && !self->suspects[own->other].is_settled &&
           (!a_pmid || !b_pmid || a_pmid == b_pmid);
}

static void join(grouping *self, match own, tp_verdict verdict, tp_verdict least_certain)
{
    if (!find_roots(self, &own))
        return;
    if (verdict < least_certain || !may_join(self, own.better, own.other, verdict)) {
        tp_push(&self->matches[TP_DOUBTFUL], match, own.better, own.other);
        return;
    }
    member *kept = &self->members[own.better], *copy = &self->members[own.other];
    copy->parent = own.better;
    copy->verdict = verdict;
    if (exactness(citation_at(self, copy->placed)) > exactness(citation_at(self, kept->placed)))
        kept->placed = copy->placed;
}

static void group(grouping *self, tp_verdict least_certain)
{
    for (tp_verdict verdict = TP_SAME_PMID; verdict > TP_DOUBTFUL; verdict--)
        for (size_t i = 0; i < tp_count(&self->matches[verdict], match); i++)
            join(self, tp_items(&self->matches[verdict], match)[i], verdict, least_certain);
    for (size_t i = 0; i < tp_count(&self->matches[TP_DOUBTFUL], match); i++) {
        match own = tp_items(&self->matches[TP_DOUBTFUL], match)[i];
        if (find_roots(self, &own))
            self->members[own.other].rival = MIN(self->members[own.other].rival, own.better);
    }
}

static void add_pair(const grouping *self, uint32_t copy, uint32_t kept, tp_reason reason,
                     tp_buffer *pairs)
{
    tp_pair pair = {self->suspects[copy].document, self->suspects[kept].document, .reason = reason};
    tp_compare_citations(citation_at(self, kept), citation_at(self, copy), &pair.evidence);
    tp_put_bytes(pairs, &pair, sizeof pair);
}

static void list_pairs(const grouping *self, size_t count, tp_buffer *pairs)
{
    const member *members = self->members;
    for (uint32_t i = 0; i < count; i++)
        if (members[i].rival != TP_NONE)
            add_pair(self, i, members[i].rival, TP_INCLUDED, pairs);
    for (uint32_t i = 0; i < count; i++)
        if (members[i].parent != i)
            add_pair(self, i, root_of(self, i),
                     members[i].verdict == TP_SAME_PMID  ? TP_REPEATED_PMID
                     : members[i].verdict == TP_SAME_DOI ? TP_REPEATED_DOI
                                                         : TP_REPEATED_CITATION,
                     pairs);
}

gboolean tp_find_copies(tp_context *context, const tp_corpus *corpus, tp_verdict least_certain,
                        tp_buffer *pairs, GError **error)
{
    g_auto(tp_suspects) suspects = {0};
    if (!tp_find_suspects(context, corpus, &suspects, error))
        return FALSE;
    g_autofree member *members = tp_new(member, suspects.count, error);
    grouping self = {suspects.items, members};
    gboolean done = members && tp_each_suspect_pair(context, &suspects, compare, &self, error);
    if (done) {
        for (uint32_t i = 0; i < suspects.count; i++)
            members[i] = (member){i, TP_NONE, i};
        group(&self, least_certain);
        list_pairs(&self, suspects.count, pairs);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(self.matches); i++) {
        done = done && tp_buffer_finish(&self.matches[i], error);
        tp_buffer_clear(&self.matches[i]);
    }
    return done && tp_buffer_finish(pairs, error);
}
