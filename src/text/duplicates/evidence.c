#include "text/duplicates/evidence.h"

#include "base/tuning.h"
#include "text/duplicates/wording.h"

typedef struct {
    const tp_citation *a, *b;
    tp_likeness titles;
    tp_clues found;
} comparison;

static gboolean agree(const comparison *self, unsigned clues)
{
    return (self->found.same & clues) == clues;
}

static gboolean any_differs(const comparison *self, unsigned clues)
{
    return (self->found.different & clues) != 0;
}

static void note(comparison *self, tp_clue clue, gboolean is_same)
{
    *(is_same ? &self->found.same : &self->found.different) |= clue;
}

static void note_numbers(comparison *self, tp_clue clue, uint64_t a, uint64_t b)
{
    if (a && b)
        note(self, clue, a == b);
}

static size_t count_names(const uint16_t *names)
{
    size_t count = 0;
    while (count < TP_CITED_NAMES && names[count])
        count++;
    return count;
}

static size_t count_shared(const uint16_t *a, size_t a_count, const uint16_t *b, size_t b_count)
{
    size_t shared = 0;
    for (size_t i = 0; i < a_count; i++) {
        size_t j = 0;
        while (j < b_count && a[i] != b[j])
            j++;
        shared += j < b_count;
    }
    return shared;
}

/* One list may have given names, be cut short, or begin with a group. */
static gboolean are_same_authors(const uint16_t *a, const uint16_t *b)
{
    const size_t a_count = count_names(a), b_count = count_names(b), fewer = MIN(a_count, b_count);
    const size_t shared =
        MIN(count_shared(a, a_count, b, b_count), count_shared(b, b_count, a, a_count));
    const gboolean is_same_first =
        count_shared(a, 1, b, TP_LEADING_NAMES) || count_shared(b, 1, a, TP_LEADING_NAMES);
    return is_same_first ? 3 * shared >= fewer : shared > 1 && 2 * shared >= fewer;
}

static void note_abstracts(comparison *self)
{
    size_t filled = 0, same = 0;
    for (size_t bin = 0; bin < TP_ABSTRACT_BINS; bin++) {
        const uint8_t a = self->a->abstract[bin], b = self->b->abstract[bin];
        filled += a || b;
        same += a && a == b;
    }
    if (filled && 100 * same >= TP_LEAST_PERCENT_SAME_ABSTRACT * filled)
        note(self, TP_CLUE_ABSTRACT, TRUE);
    else if (100 * same < TP_MOST_PERCENT_OTHER_ABSTRACT * filled)
        note(self, TP_CLUE_ABSTRACT, FALSE);
}

static void gather_evidence(comparison *self)
{
    const tp_citation *a = self->a, *b = self->b;
    note_numbers(self, TP_CLUE_PMID, a->pmid, b->pmid);
    note_numbers(self, TP_CLUE_DOI, a->doi, b->doi);
    note_numbers(self, TP_CLUE_YEAR, a->year, b->year);
    note_numbers(self, TP_CLUE_VOLUME, a->volume, b->volume);
    note_numbers(self, TP_CLUE_ISSUE, a->issue, b->issue);
    note_numbers(self, TP_CLUE_PAGES, a->first_page, b->first_page);
    if (*a->names && *b->names)
        note(self, TP_CLUE_AUTHORS, are_same_authors(a->names, b->names));
    if (*a->journal && *b->journal)
        note(self, TP_CLUE_JOURNAL, tp_is_same_journal(a->journal, b->journal));
    if (a->has_abstract && b->has_abstract)
        note_abstracts(self);
    if (*a->title && *b->title) {
        self->titles = tp_compare_titles(a->title, b->title);
        note(self, TP_CLUE_TITLE, self->titles >= TP_RESPELLED);
    }
}

static gboolean have_own_titles(const comparison *self)
{
    return MIN(strlen(self->a->title), strlen(self->b->title)) >= TP_SHORTEST_OWN_TITLE;
}

/* A paper may be online a year before it is in print. */
static gboolean are_years_close(const comparison *self)
{
    const uint32_t a = self->a->year, b = self->b->year;
    return !a || !b || MAX(a, b) - MIN(a, b) <= 1;
}

/* No other work can fill the same run of pages, unless each starts at 1, as online. */
static gboolean fill_same_pages(const comparison *self)
{
    const uint32_t first = self->a->first_page, last = self->a->last_page;
    return agree(self, TP_CLUE_PAGES) && last == self->b->last_page && first > 1 &&
           last >= first + TP_SHORTEST_ARTICLE - 1 && last < first + TP_LONGEST_ARTICLE;
}

/* Whether titles that are not the same may yet be one, shortened or translated. */
static gboolean titles_may_vary(const comparison *self)
{
    if (!agree(self, TP_CLUE_AUTHORS))
        return FALSE;
    const gboolean is_meeting = self->a->is_meeting || self->b->is_meeting;
    if (fill_same_pages(self))
        return self->titles >= TP_REWORDED ||
               (!is_meeting &&
                (agree(self, TP_CLUE_DOI) || agree(self, TP_CLUE_VOLUME | TP_CLUE_YEAR)));
    if (any_differs(self, TP_CLUE_ABSTRACT | TP_CLUE_PAGES) || self->titles == TP_NUMBERED_APART)
        return FALSE;
    if (self->titles == TP_SHORTENED)
        return agree(self, TP_CLUE_DOI) || agree(self, TP_CLUE_ABSTRACT) ||
               (self->a->first_page > 1 && !is_meeting);
    return !is_meeting && agree(self, TP_CLUE_DOI | TP_CLUE_ABSTRACT);
}

/* A supplement's abstracts, or the letters on a page, may all have one DOI. */
static tp_verdict judge_same_doi(const comparison *self)
{
    if (any_differs(self, TP_CLUE_TITLE))
        return titles_may_vary(self)                                                ? TP_SAME_DOI
               : self->titles >= TP_REWORDED && !any_differs(self, TP_CLUE_AUTHORS) ? TP_DOUBTFUL
                                                                                    : TP_UNRELATED;
    const gboolean is_other =
        have_own_titles(self)
            ? any_differs(self, TP_CLUE_AUTHORS) &&
                  any_differs(self, TP_CLUE_PAGES | TP_CLUE_ABSTRACT)
            : any_differs(self, TP_CLUE_AUTHORS | TP_CLUE_PAGES | TP_CLUE_ABSTRACT);
    return is_other ? TP_DOUBTFUL : TP_SAME_DOI;
}

static gboolean are_in_same_place(const comparison *self)
{
    if (!agree(self, TP_CLUE_PAGES) || !are_years_close(self))
        return FALSE;
    if (agree(self, TP_CLUE_VOLUME))
        return self->a->first_page > 1 || !any_differs(self, TP_CLUE_JOURNAL | TP_CLUE_ISSUE);
    if (!agree(self, TP_CLUE_YEAR) || any_differs(self, TP_CLUE_JOURNAL))
        return FALSE;
    /* Some exports put an issue's or a supplement's number in place of the volume. */
    if (any_differs(self, TP_CLUE_VOLUME))
        return agree(self, TP_CLUE_TITLE | TP_CLUE_AUTHORS) && have_own_titles(self) &&
               self->a->first_page > 1 &&
               (self->a->is_meeting || self->b->is_meeting || agree(self, TP_CLUE_ABSTRACT));
    return agree(self, TP_CLUE_JOURNAL) || fill_same_pages(self);
}

static tp_verdict judge_same_place(const comparison *self)
{
    if (any_differs(self, TP_CLUE_DOI))
        return self->titles != TP_IDENTICAL || !agree(self, TP_CLUE_AUTHORS) ? TP_UNRELATED
               : fill_same_pages(self) &&
                       agree(self, TP_CLUE_YEAR | TP_CLUE_JOURNAL | TP_CLUE_VOLUME)
                   ? TP_SAME_PLACE
                   : TP_DOUBTFUL;
    if (!agree(self, TP_CLUE_TITLE))
        return titles_may_vary(self)                                         ? TP_SAME_PLACE
               : self->titles >= TP_REWORDED && agree(self, TP_CLUE_AUTHORS) ? TP_DOUBTFUL
                                                                             : TP_UNRELATED;
    /* Letters on one subject share a title and a page, and a column starts each issue. */
    if (!have_own_titles(self))
        return agree(self, TP_CLUE_AUTHORS) && !any_differs(self, TP_CLUE_YEAR) &&
                       (self->a->first_page > 1 || !any_differs(self, TP_CLUE_ISSUE))
                   ? TP_SAME_PLACE
               : fill_same_pages(self) && agree(self, TP_CLUE_JOURNAL) &&
                       !any_differs(self, TP_CLUE_AUTHORS | TP_CLUE_ISSUE)
                   ? TP_SAME_PLACE
                   : TP_UNRELATED;
    return fill_same_pages(self) || agree(self, TP_CLUE_ABSTRACT) ||
                   !any_differs(self, TP_CLUE_AUTHORS)
               ? TP_SAME_PLACE
               : TP_DOUBTFUL;
}

/* An online journal's paper has a number, and pages from 1; databases give either. */
static gboolean may_be_article_number(const tp_citation *numbered, const tp_citation *paged)
{
    return !numbered->last_page && !numbered->is_meeting && paged->first_page == 1 &&
           paged->last_page;
}

static gboolean is_online_first(const tp_citation *early, const tp_citation *printed)
{
    return !early->volume && early->year < printed->year && printed->volume && printed->last_page;
}

/* A meeting's abstract and the later paper, or a review and its update, differ only in these. */
static gboolean may_be_two_publications(const comparison *self)
{
    const tp_citation *a = self->a, *b = self->b;
    if (any_differs(self, TP_CLUE_DOI | TP_CLUE_JOURNAL | TP_CLUE_VOLUME | TP_CLUE_ISSUE |
                              TP_CLUE_ABSTRACT))
        return TRUE;
    if (any_differs(self, TP_CLUE_PAGES) && !may_be_article_number(a, b) &&
        !may_be_article_number(b, a))
        return TRUE;
    if (a->is_meeting != b->is_meeting) {
        const tp_citation *other = a->is_meeting ? b : a;
        return !agree(self, TP_CLUE_YEAR) ||
               !(self->found.same & (TP_CLUE_VOLUME | TP_CLUE_ABSTRACT)) || other->last_page ||
               (other->issue && !agree(self, TP_CLUE_ISSUE));
    }
    return any_differs(self, TP_CLUE_YEAR) && !agree(self, TP_CLUE_VOLUME) &&
           !(agree(self, TP_CLUE_ABSTRACT) && (is_online_first(a, b) || is_online_first(b, a)));
}

static tp_verdict judge_description(const comparison *self)
{
    const gboolean is_published = *self->a->journal || *self->b->journal;
    if (self->titles < TP_SHORTENED || any_differs(self, TP_CLUE_AUTHORS) || !is_published ||
        !are_years_close(self))
        return TP_UNRELATED;
    if (!have_own_titles(self) && !agree(self, TP_CLUE_ABSTRACT))
        return TP_UNRELATED;
    const gboolean is_supported =
        agree(self, TP_CLUE_AUTHORS)
            ? agree(self, TP_CLUE_JOURNAL) || agree(self, TP_CLUE_VOLUME) ||
                  agree(self, TP_CLUE_ABSTRACT | TP_CLUE_YEAR)
            : agree(self, TP_CLUE_JOURNAL | TP_CLUE_YEAR | TP_CLUE_ABSTRACT);
    if (agree(self, TP_CLUE_TITLE) && is_supported && !may_be_two_publications(self))
        return TP_SAME_DESCRIPTION;
    return agree(self, TP_CLUE_AUTHORS) ||
                   !any_differs(self, TP_CLUE_TITLE | TP_CLUE_VOLUME | TP_CLUE_ISSUE |
                                          TP_CLUE_PAGES | TP_CLUE_DOI | TP_CLUE_ABSTRACT)
               ? TP_DOUBTFUL
               : TP_UNRELATED;
}

tp_verdict tp_compare_citations(const tp_citation *a, const tp_citation *b, tp_clues *evidence)
{
    comparison self = {a, b};
    gather_evidence(&self);
    *evidence = self.found;
    if (a->pmid && b->pmid)
        return a->pmid == b->pmid ? TP_SAME_PMID : TP_UNRELATED;
    const tp_verdict verdict = agree(&self, TP_CLUE_DOI)  ? judge_same_doi(&self)
                               : are_in_same_place(&self) ? judge_same_place(&self)
                                                          : judge_description(&self);
    if (a->is_notice == b->is_notice || fill_same_pages(&self))
        return verdict;
    return verdict >= TP_SAME_PLACE ? TP_DOUBTFUL : TP_UNRELATED;
}

void tp_put_clues(tp_buffer *out, uint16_t clues)
{
    static const char *const words[] = {"PMID",    "DOI",    "title", "authors", "year",
                                        "journal", "volume", "issue", "pages",   "abstract"};
    const char *separator = "";
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (clues >> i & 1) {
            tp_printf(out, "%s%s", separator, words[i]);
            separator = TP_VALUE_SEPARATOR;
        }
    }
}
