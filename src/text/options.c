#include "text/options.h"

#include "text/corpus/passages.h"
#include "text/language/language.h"

#define FIELD(name) offsetof(tp_text_options, name)

static const tp_option options[] = {
    {"weights", TP_LIST, FIELD(weights), "FILE",
     .help = "Make keywords count for more or less, with lines such as \"amyloid beta,5\"; "
             "the usual weight is 1, and 0 removes a term; a later file overrides an earlier one",
     .common = TRUE},
    {"stop-words", TP_LIST, FIELD(stop_words), "FILE",
     .help = "Ignore the words and phrases in FILE, beside the built-in ones", .common = TRUE},
    {"synonyms", TP_STRING, FIELD(synonyms), "FILE",
     .help = "Count the terms on each line as its first: \"tumour, neoplasm, cancer\""},
    {"keep", TP_LIST, FIELD(keep), "WORDS",
     .help = "Never stem or drop these words; separate them with commas"},
    {"language", TP_STRING, FIELD(language), "NAME", "auto",
     .help = "The text's language, such as german or ko, or several with commas; "
             "auto tells it from the text"},
    {"mesh", TP_FLAG, FIELD(mesh), .help = "Also cluster on MeSH headings and author keywords"},
    {"split", TP_STRING, FIELD(split), "paragraph|turn|N|none", "auto",
     .help = "Cluster passages: paragraphs, speakers' turns, or about N words; "
             "auto splits very long documents"},
    {"where", TP_LIST, FIELD(where), "FIELD=VALUE",
     .help = "Use only the documents with this value, or with != those without it: "
             "speaker=Lincoln, \"type!=Retracted Publication\"; * stands for any text"},
    {"years", TP_STRING, FIELD(years), "A..B",
     .help = "Use only the documents of these years; either end may be left open"},
    {"metadata", TP_STRING, FIELD(metadata), "FILE",
     .help =
         "Take fields such as speaker and date from a table with a column of file names or ids"},
    {"min-df", TP_NUMBER, FIELD(min_df), "N",
     .help = "Drop terms found in fewer than N documents, or below 1 that share of them "
             "(default: 3, and less in small collections)",
     .max = 1e12},
    {"max-df", TP_NUMBER, FIELD(max_df), "SHARE", "0.9",
     .help = "Drop terms found in more than this share of the documents, or above 1 that number",
     .min = 1e-9, .max = 1e12},
    {"max-terms", TP_INTEGER, FIELD(max_terms), "N", "200000",
     .help = "Keep only the N terms found in the most documents", .min = 1, .max = 1e7},
    {"no-stem", TP_FLAG, FIELD(no_stem), .help = "Keep \"cell\" and \"cells\" apart"},
    {"no-phrases", TP_FLAG, FIELD(no_phrases), .help = "Do not look for phrases or abbreviations"},
    {"no-default-stop-words", TP_FLAG, FIELD(no_default_stop_words),
     .help = "Do without the built-in stop words"},
    {"keep-boilerplate", TP_FLAG, FIELD(keep_boilerplate),
     .help = "Count notices that many documents repeat word for word"},
    {"keep-duplicates", TP_FLAG, FIELD(keep_duplicates),
     .help = "Let every copy of a near-duplicate text shape the topics"},
    {"token-pattern", TP_STRING, FIELD(token_pattern), "REGEX",
     .help = "Take the matches of this PCRE2 pattern as the words"},
    {0},
};

const tp_option_group tp_text_option_group = {"Words", sizeof(tp_text_options), options};

gboolean tp_check_text_options(const tp_text_options *text, GError **error)
{
    return tp_languages_parse(text->language, &(tp_languages){0}, error) &&
           tp_choose_split(NULL, text->split, NULL, &(tp_split){0}, error);
}
