/* The method's tuning constants, in the order of docs/internals/method.md's steps. One set serves
 * all corpora. They were chosen on the corpora of docs/internals/benchmarks.md, so measure there
 * after a change.
 */
#ifndef TP_BASE_TUNING_H
#define TP_BASE_TUNING_H

#include <stddef.h>

/* Passages. */
enum {
    TP_PASSAGE_USUAL_WORDS = 200,
    TP_PASSAGE_VERY_LONG = 2500, /* words; such a document seldom keeps to one subject */
};

/* Near duplicates. */
enum {
    TP_DUPLICATE_LEAST_PERCENT_SHARED = 80,
};

/* The same work in two records. */
enum {
    TP_DUPLICATE_KEY_LETTERS = 30, /* of a title's opening or ending */
    TP_DUPLICATE_CROWD = 32,       /* more who share a key are not all compared with each other, */
    TP_DUPLICATE_NEIGHBOURS = 4,   /* but each with so many */
    TP_SHORTEST_ABSTRACT = 80,     /* a shorter one is "No abstract available" or the like */
    TP_LONGEST_ABSTRACT = 1200,    /* some databases cut them short, and others add a copyright */
    TP_SHORTEST_OWN_TITLE = 25,    /* bytes; many works share "Editorial" or "Book reviews" */
    TP_LEADING_NAMES = 3,          /* words, among which is the first author's family name */
    TP_LEAST_PERCENT_SAME_ABSTRACT = 60,
    TP_MOST_PERCENT_OTHER_ABSTRACT = 20,
    TP_SHORTEST_ARTICLE = 3,     /* pages; shorter pieces share theirs with others */
    TP_LONGEST_ARTICLE = 60,     /* a longer run may be a whole supplement */
    TP_SHORTEST_TITLE_PART = 20, /* letters of a title that can stand for the whole */
    TP_LETTERS_A_SLIP = 25,  /* a title may have one slip, and another for each so many letters */
    TP_LETTERS_A_CHANGE = 5, /* and is reworded with up to one change in so many */
    TP_SHORTEST_SLIPPED = 5, /* in a shorter word, another letter makes another word */
    TP_MOST_SLIPS_A_WORD = 2,
    TP_DISTINCTIVE_TOKENS = 20, /* a shorter text may well be written twice */
};

/* Detecting languages. */
enum {
    TP_LANGUAGE_RAREST = 10000, /* words rarer than one in this many are not looked at */
    TP_LANGUAGE_WORDS_PER_STOP_WORD = 200,
    TP_LANGUAGE_LEAST_WORDS = 3,         /* of a language's stop list */
    TP_LANGUAGE_LEAST_WORDS_BESIDE = 25, /* for a language beside the main one */
};
/* Stop words make up about 40% of prose. */
static const double tp_language_least_share = 0.08, tp_language_least_share_beside = 0.025;

/* The excerpt that phrases are learned from. */
enum {
    TP_EXCERPT_USUAL_TOKENS = 1 << 20,
    TP_EXCERPT_MOST_TOKENS = 1 << 24,
    /* Between those two, the sample is this fraction of the corpus. */
    TP_EXCERPT_CORPUS_PER_TOKEN = 16,
};

/* Repeated notices. */
enum {
    TP_NOTICE_SHINGLE = 9,          /* words */
    TP_NOTICE_LEAST_STOP_WORDS = 2, /* in a shingle: a notice is prose, unlike a table's headings */
    TP_NOTICE_DOCUMENTS_PER_REPEAT = 60,
    TP_NOTICE_MOST_DOCUMENTS = 20 * TP_NOTICE_DOCUMENTS_PER_REPEAT, /* enough to judge by */
    TP_NOTICE_LEAST_LEFT = 3, /* content words outside notices */
};

/* Phrases. */
enum {
    TP_PHRASE_LONGEST_FREE = 4, /* words; a longer one must save a shorter one from being chopped */
    TP_PHRASE_LONGEST = 6,
    TP_PHRASE_TOKENS_PER_OCCURRENCE = 125000, /* a phrase must recur more in a larger sample */
    TP_PHRASE_LEAST_OCCURRENCES = 3,
    TP_PHRASE_MOST_DEMANDED = 12,
};
static const double tp_phrase_least_npmi = 0.45;
/* Of "mild cognitive" within the whole phrase. */
static const double tp_phrase_fragment_share = 0.75;
/* Of "cause mortality" after a hyphen; and before one, where whole phrases take "-induced" too. */
static const double tp_phrase_chopped_shares[2] = {0.4, 0.7};
/* Of "patients undergoing" before a further word. */
static const double tp_phrase_unfinished_share = 0.85;

/* Abbreviations. */
enum {
    /* "US" is not ultrasound everywhere because one paper in a hundred says so. */
    TP_ABBREVIATION_MOST_USERS_PER_DEFINITION = 12,
    TP_ABBREVIATION_MOST_USERS_OF_TWO_LETTERS = 4,
    /* A country's code follows many names, and fits a few. */
    TP_ABBREVIATION_MOST_BRACKETS_PER_DEFINITION = 3,
};
static const double tp_abbreviation_main_meaning_share = 0.6;

/* Units, affixes and bylines, by how a word is used. */
enum {
    TP_USAGE_LEAST_USES = 5,
    TP_USAGE_LEAST_BYLINES = 10,
    TP_USAGE_MARGIN = 20,                         /* tokens */
    TP_USAGE_SHORTEST_TEXT = 5 * TP_USAGE_MARGIN, /* that has margins */
};
static const double tp_usage_unit_share = 0.6, tp_usage_hyphen_share = 0.6,
                    tp_usage_suffix_share = 0.5, tp_usage_byline_share = 0.75;

/* Weighting. */
static const double tp_least_burstiness = 0.6;
static const float tp_phrase_discount = 0.1F;         /* its words have been counted already */
static const double tp_method_discount = 0.1;         /* for words of study design, in abstracts */
static const double tp_abstracts_method_share = 0.06; /* other prose has far fewer such words */
static const double tp_common_term_damping = 3; /* M falls by half at 5 times the mean column sum */

/* --across. The first power would only even the rates out, and leave a group's own words going
 * together. */
static const double tp_across_power = 3;
static const size_t TP_ACROSS_HALF_ROWS = 20; /* a group of this size gets half that power */

/* The sample. */
static const size_t TP_SAMPLE_ROWS = 20000;
static const size_t TP_SAMPLE_ROWS_A_TOPIC = 300;

/* One factorisation. */
static const int TP_POWER_ITERATIONS = 4;         /* of the SVD behind NNDSVD */
static const int TP_SOLVER_ITERATIONS = 12;       /* with --no-refine or --init */
static const int TP_SLOW_SOLVER_ITERATIONS = 100; /* the same for a solver that the user names */

/* Refinement. The prior is a share of an average cluster's mass. */
static const double tp_prior_strength = 0.35;
static const size_t TP_PRIOR_FULL_CLUSTERS = 20; /* with more, the prior falls by their root */
/* A cluster's size counts as this many of a row's terms, as if the row had at least so many. */
static const double tp_size_evidence = 1.5;
static const size_t TP_SIZE_LEAST_TERMS = 20;
static const size_t TP_REFINE_BLOCKS = 16;    /* a pass updates the clusters this many times */
static const double tp_settled_share = 0.003; /* it stops once no more of the rows move */

/* The votes. */
static const size_t TP_VOTER_CELLS = 750000;  /* the sample's first rows vote, up to this much */
static const size_t TP_VOTERS_A_CLUSTER = 50; /* but at least this many */
static const size_t TP_LEAST_ROUNDS = 16;
static const size_t TP_LEAST_ROUNDS_ROWS = 3500; /* with fewer rows, rounds grow by the square */
static const size_t TP_MOST_ROUNDS = 128;
static const size_t TP_ROUNDS_BUDGET = 300000000; /* for extra rounds: rounds × cells × topics */
static const size_t TP_ROUNDS_A_PILOT = 8;
static const double tp_prior_after_pilots = 1.4;     /* multiplies the prior */
static const double tp_pruning_weight = 0.4;         /* of an average term's sum of squares in X */
static const size_t TP_PRUNING_TERMS_A_CLUSTER = 10; /* with fewer left, nothing is pruned */
static const double tp_bag_share = 0.8;              /* of the voters, that one round learns from */
static const size_t TP_BAG_LEAST_ROWS = 100;
static const size_t TP_BAG_ROWS_A_CLUSTER = 2;
static const double tp_least_rank = 1.2; /* as multiples of the number of topics */
static const double tp_most_rank = 3;
static const size_t TP_MOST_EXTRA_RANK = 100;
static const int TP_SEEDING_STEPS = 2;
static const int TP_VOTE_ITERATIONS = 1; /* of the solver */
static const int TP_VOTE_PASSES = 2;     /* of refinement */

/* Merging. By loss alone, a small distinct cluster would go before two halves of a large one are
 * joined, so a loss is divided by this power of the most that it could be. */
static const double tp_merge_discount = 0.75;

/* The consensus. */
static const double tp_size_padding = 0.04; /* of an average cluster's size */
static const int TP_CONSENSUS_ITERATIONS = 20;
static const size_t TP_PANELS = 3; /* for the steadiness */
static const size_t TP_PANEL_VOTES = 10;

/* Terms' information. */
static const size_t TP_INFORMATION_VOTES = 8;
static const double tp_information_prior = 2; /* average cells added to each term, against luck */
static const double tp_least_information = 0.1;
static const double tp_information_padding = 0.1; /* of an average cluster's mass */

/* Refining the consensus. */
static const int TP_FINAL_PASSES = 6;
static const int TP_REVIVAL_RETRIES = 6;
static const double tp_retry_prior = 0.6; /* each retry multiplies the prior by this */
/* Sizes are shares of an average cluster. One that is this small and unsteady is restarted. */
static const float tp_small_size = 0.2F;
static const float tp_small_steadiness = 0.3F;
static const float tp_tiny_size = 0.05F;
static const float tp_tiny_steadiness = 0.6F;
/* It takes a group of up to the larger of these: halving a large cluster would be unsteady. */
static const float tp_revival_share = 0.4F;
static const size_t TP_REVIVAL_ROWS = 20;
static const size_t TP_SURPLUS_ROWS = 6;    /* a cluster with no more is surplus, if it is also */
static const double tp_surplus_share = 0.5; /* under this share of an average one */

/* A guide. A group is about a topic if the share of its rows that hold the topic's words is this
 * part of the way from their share in all rows to 1. */
static const double tp_guide_least_excess = 0.2;
static const double tp_guide_prior = 0.5; /* multiplies the prior, to let small topics grow */
static const int TP_GUIDE_PASSES = 8;

/* Refining on all rows. */
static const int TP_STREAM_PASSES = 4;
static const double tp_safe_lead = 0.2; /* a row this far ahead, in nats a word, skips a pass */

/* The classifier. */
static const size_t TP_MOST_CORRECTIONS = 4;
/* That all corrections together may visit, past one. */
static const size_t TP_CORRECTION_ROWS = 7000;
static const double tp_misplaced_weight = 0.15;    /* times the root of the cluster's size */
static const size_t TP_MISPLACED_MOST_ROWS = 1000; /* a larger cluster counts as this size */

/* The number of topics. */
enum {
    TP_K_MOST_RANK = 64, /* the votes' highest rank is √rows, up to this */
};
static const double tp_k_least_rank = 0.6; /* of the highest */
static const size_t TP_K_LEAST_RANK = 10;
static const size_t TP_K_LEAST_ROUNDS = 32;
static const size_t TP_K_ROWS = 6000;
static const double tp_k_prior = 0.2;      /* weak, so that small clusters last until merged */
static const double tp_k_resolution = 1.3; /* above 1, modularity favours smaller clusters */
static const double tp_k_least_modularity = 0.05; /* scores are shares of the best, or this */
static const double tp_k_cost = 0.15;             /* taken off a score, times ln k */
static const size_t TP_K_FULL_COST_ROWS = 7000;   /* with more, the cost falls in proportion */
static const double tp_k_plateau = 0.06;    /* scores this near the best share in the choice */
static const double tp_k_clean_split = 0.5; /* of the links that chance would cut */
static const double tp_k_step = 1.6;        /* between the choice and its alternatives */

/* Placing documents. */
enum {
    TP_PLACING_KL_ITERATIONS = 40,
    TP_SETTLING_ROUNDS = 8,
};
static const float tp_perfect_fit = 0.999F; /* such a row would only copy its topic */
static const float tp_little_text = 0.2F;   /* of the usual number of terms */

/* Keywords. */
enum {
    TP_KEYWORD_LEAST_ROWS = 100000, /* a sample of this size gives the same keywords as the whole */
    TP_KEYWORD_ROWS_A_TOPIC = 1000,
    TP_SPARE_CANDIDATES = 30,
    TP_KEYWORD_SHORTEST_ROOT = 4,
    TP_KEYWORD_LONGEST_ENDING = 2,
    TP_JUDGED_KEYWORDS = 10,
    TP_UNMOVED_KEYWORDS = 3,
    TP_COHERENCE_ROWS = 1 << 16,
};
/* A phrase stands for its part if it has this share of the part's rows, or of its score. */
static const float tp_keyword_phrase_rows = 0.7F, tp_keyword_phrase_score = 0.6F;
static const float tp_keyword_commonness = 1.3F; /* a keyword should speak for much of its topic */
/* A keyword's score is multiplied by e to this many times its mean NPMI with those before it. */
static const double tp_coherence_weight = 3.5;

/* Subtopics. */
enum {
    TP_SUBTOPIC_LEARNING_ROWS = 1000, /* of a topic */
    TP_SUBTOPIC_FIRST_CLUSTERS = 16,
    TP_SUBTOPIC_ROWS_A_FIRST_CLUSTER = 8,
    TP_SUBTOPIC_LEAST_HOLDERS = 3, /* a term in fewer of the topic's rows is passed over */
    TP_SUBTOPIC_FIRST_PASSES = 4,
    TP_SUBTOPIC_LATER_PASSES = 2,
    TP_SUBTOPIC_MOST_ROUNDS = 5, /* of refining and joining */
    TP_SUBTOPIC_SURE_ROWS = 500, /* more hardly lower the bar, or trifles would pass */
    TP_SUBTOPIC_CENTRE_TERMS = 100,
};
static const double tp_subtopic_prior = 0.2;
static const float tp_least_distinctness = 1; /* noise stays under it */

/* Themes. */
enum {
    TP_THEME_LEAST_TOPICS = 4, /* with fewer, each is a theme */
    TP_MOST_THEMES = 8,
    TP_THEME_PASSES = 10,
};
/* Taken off every link, in standard deviations of the links. More makes smaller themes. */
static const double tp_theme_resolution = 0.25;

/* The rest serve matrix/ and nmf/, under both `cluster` and `factor`. Block sizes and bounds on
 * rounding error stay beside the arithmetic that they belong to. */

/* Matrices and starts. */
static const size_t TP_SPARSE_BELOW = 5; /* stored sparse if under one cell in so many is filled */
static const size_t TP_SVD_OVERSAMPLING = 10;    /* columns of the subspace beyond the rank */
static const int TP_FACTOR_POWER_ITERATIONS = 2; /* of the SVD behind `factor`'s NNDSVD */
static const size_t TP_FILL_FROM = 8;   /* a start fills gaps if one cell in so many is known */
static const size_t TP_VCOL_ONE_IN = 5; /* random Vcol averages one line in so many */
static const double tp_filler_divisor = 100;   /* NNDSVDar fills zeros up to X's mean over this */
static const size_t TP_COPHENETIC_ROWS = 1000; /* the sample on which restarts are compared */

/* The warm start. */
static const size_t TP_WARM_LINES_A_COMPONENT = 8; /* a smaller matrix gets an ordinary start */
static const float tp_warm_column_weight = 0.9F;   /* a heavy column's least sum, over the mean */
static const float tp_warm_row_share = 0.05F;      /* of its sum, that every row keeps */
static const int TP_WARM_POWER_ITERATIONS = 2;
static const int TP_WARM_WIDE_ITERATIONS = 6;   /* before any merge */
static const size_t TP_WARM_SPARES_KEPT = 3;    /* one spare in so many outlasts the first merges */
static const int TP_WARM_MIDDLE_ITERATIONS = 4; /* before the last merges */
static const int TP_WARM_KL_ITERATIONS = 2;     /* at each rank, for the KL loss */
static const int TP_WARM_LAST_SWEEPS = 3;       /* of HALS, over all the columns */
static const float tp_warm_scaling_prior = 4;   /* KL: added to a line's weight before scaling */
static const float tp_warm_smoothing = 0.15F; /* KL: the share that is spread over all components */

/* Solvers. */
static const int TP_SMALL_GAINS = 2; /* iterations in a row under the tolerance, to stop */
static const float tp_hals_relaxation = 1.5F;
static const size_t TP_HALS_CELLS_A_SWEEP = 4; /* dense X: times the rank, in one line */
static const size_t TP_HALS_LEAST_SWEEPS = 3, TP_HALS_MOST_SWEEPS = 8;
static const double tp_first_momentum = 0.5, tp_most_momentum = 0.95;
static const double tp_momentum_growth = 0.1; /* of the gap to the most, after a good iteration */
static const double tp_momentum_cut = 0.7;    /* multiplies it after a bad one */
static const int TP_BPP_CHANCES = 3;          /* exchanges without progress, before Murty's rule */
static const int TP_FIXED_H_ITERATIONS = 60;  /* that fit W alone, under KL or cell weights */
static const int TP_NNLS_SWEEPS = 200;
static const float tp_nnls_tolerance = 1e-5F; /* of a row's length, that a last sweep may move it */

/* Projected gradients, with Lin's own values. */
static const int TP_PG_STEPS = 1000, TP_PG_TRIALS = 20;
static const double tp_pg_sufficient_decrease = 0.01, tp_pg_shortening = 0.1;
static const double tp_pg_inner_tolerance = 1e-3, tp_pg_tightening = 0.1;

/* New subjects in an update. Its new rows are clustered with a sample of the old. */
static const size_t TP_UPDATE_MOST_ROWS = 20000;
static const size_t TP_UPDATE_OLD_ROWS_A_NEW_ONE = 2;
static const size_t TP_UPDATE_OLD_ROWS_A_TOPIC = 40;
static const size_t TP_UPDATE_EXTRA_CLUSTERS = 2; /* at least, beyond the number of topics */
static const size_t TP_UPDATE_LEAST_CLUSTERS = 8; /* fewer mix a new subject with old ones */
static const size_t TP_UPDATE_ROWS_A_CLUSTER = 10;
static const size_t TP_NOVEL_LEAST_ROWS = 8;
static const double tp_novel_fit = 0.8;         /* of its new rows, where that of old rows is 1 */
static const float tp_novel_twin_cosine = 0.5F; /* two clusters so alike are one subject */
static const double tp_novel_surprise = 12; /* in nats: chance gives it to 1 cluster in 160,000 */
/* However well it fits, a cluster is a new subject if so much of it is new, and no more than so
 * much of the old topics where it lodges is in clusters that are mostly new. */
static const double tp_lodger_share = 0.75, tp_lodger_swept = 1.0 / 3;

#endif
