#include "read/record/roles.h"

#include <pthread.h>

enum {
    LONGEST_NAME = 250, /* bytes that count */
    NAME_ROOM = LONGEST_NAME + 8,
    LAST_LATIN = 0x24f,
    FIRST_CJK = 0x3000,
};

/* The names are as `simplify` leaves them. */
static const struct {
    tp_role role;
    const char *names, *tags;
} usual[] = {
    {{TP_SLOT_ID, 0}, "id|docid|documentid|eid|utuniquewosid|uniquewosid|lensid", "ut"},
    {{TP_SLOT_LOCAL_ID, 0},
     "pui|key|uid|uuid|identifier|recordid|paperid|articleid|corduid|responseid|respondentid|"
     "submissionid",
     ""},
    {{TP_SLOT_LOCAL_ID, 1},
     "accessionnumber|referenceid|centralid|publicationid|nctnumber|filename|file",
     ""},
    {{TP_SLOT_TITLE, TP_LIKELY},
     "title|titles|articletitle|documenttitle|primarytitle|titleprimary|papertitle|itemtitle",
     "ti"},
    {{TP_SLOT_TITLE, TP_POSSIBLE},
     "ti|headline|studytitle|brieftitle|titel|titre|titulo|titolo|tytuł|название|заглавие|题名|"
     "篇名|"
     "标题|題名|標題|タイトル|제목|논문명",
     ""},
    {{TP_SLOT_TITLE, 2}, "displayname", ""},
    {{TP_SLOT_ABSTRACT, TP_LIKELY}, "abstract|abstracts|abstractnote|abstracttext|ab", "ab"},
    {{TP_SLOT_ABSTRACT, TP_POSSIBLE},
     "resumo|resumen|resume|zusammenfassung|riassunto|samenvatting|streszczenie|аннотация|摘要|"
     "抄録|要旨|초록|국문초록",
     ""},
    {{TP_SLOT_TEXT, TP_LIKELY}, "text|fulltext|body|content|contents|transcript|speech", ""},
    {{TP_SLOT_TEXT, TP_POSSIBLE},
     "summary|briefsummary|description|document|article|review|comment|comments|message|response|"
     "answer|tweet|post|sentence|paragraph|utterance|selftext|texte|texto|testo|tekst|текст|正文|"
     "内容|本文|본문|내용",
     ""},
    {{TP_SLOT_PMID, 0}, "pmid|pubmedid|medlinepmid|entrezuid|idspmid|externalidspubmed", "pm"},
    {{TP_SLOT_DOI, 0}, "doi|idsdoi|doilink|itemdoi|externalidsdoi", "di"},
    {{TP_SLOT_YEAR, 0},
     "year|publicationyear|pubyear|yearpublished|publishedyear|yearofpublication|py|yr|jahr|"
     "erscheinungsjahr|publikationsjahr|ano|anodepublicacao|anodepublicacion|annee|"
     "anneedepublication|anno|annodipubblicazione|jaar|rok|vuosi|yıl|tahun|год|годиздания|"
     "годпубликации|年|年份|年度|出版年|发表年份|発行年|연도|년도|발행년|발행년도|발행연도",
     "py"},
    {{TP_SLOT_YEAR, 1},
     "date|publicationdate|pubdate|dateofpublication|published|publishedat|publishdate|"
     "publisheddate|datepublished|publishtime|pubtime|coverdate|shortdetails|startdate|datum|"
     "erscheinungsdatum|fecha|fechadepublicacion|datadepublicacao|datedepublication|"
     "datadipubblicazione|дата|датапубликации|日期|发表时间|发表日期|发布时间|出版日期|日付|発行日|"
     "날짜|일자|발행일",
     "ea"},
    {{TP_SLOT_YEAR, 2},
     "datetime|timestamp|created|createdat|createdutc|datecreated|createddate|recordeddate|enddate|"
     "starttime|completiontime|submitdate|datesubmitted|submittedat|earlyaccessdate|onlinedate|"
     "zeitstempel|horodateur|marcatemporal|carimbodedatahora|타임스탬프|タイムスタンプ",
     ""},
    {{TP_SLOT_AUTHORS, 0},
     "authors|author|authornames|authorsprimary|authorshipsauthordisplayname",
     "af"},
    {{TP_SLOT_AUTHORS, 1},
     "authorfullnames|firstauthors|authorstring|autor|autores|autoren|auteur|auteurs|autori|авторы|"
     "作者|著者|著者名|저자|저자명",
     "au"},
    {{TP_SLOT_JOURNAL, TP_LIKELY},
     "journal|journalbook|sourcetitle|publicationtitle|journaltitle|journalname|containertitle|"
     "periodicalfull|primarylocationsourcedisplayname",
     "so"},
    {{TP_SLOT_JOURNAL, TP_POSSIBLE},
     "publicationname|pubtitle|periodical|secondarytitle|venue|revista|periodico|revue|zeitschrift|"
     "rivista|tijdschrift|czasopismo|журнал|刊名|期刊|期刊名称|文献来源|雑誌名|収録刊行物|학술지|"
     "학술지명|저널명",
     ""},
    {{TP_SLOT_JOURNAL, 2}, "publication|publishedin|so", ""},
    {{TP_SLOT_JOURNAL, 3}, "source|fonte|fuente|quelle|источник|来源", ""},
    {{TP_SLOT_VOLUME, 0}, "volume|bibliovolume", "vl"},
    {{TP_SLOT_ISSUE, 0}, "issue|biblioissue", "is"},
    {{TP_SLOT_PAGES, 0}, "pages|pagestart|startpage|firstpage|bibliofirstpage", "bp"},
    {{TP_SLOT_LAST_PAGE, 0}, "pageend|endpage|lastpage|bibliolastpage", "ep"},
    {{TP_SLOT_TYPE, 0},
     "publicationtype|publicationtypes|documenttype|doctype|itemtype|typeofreference",
     "dt"},
    {{TP_SLOT_MESH, 0}, "mesh|meshterms|meshheadings|meshdescriptorname", "mh"},
    {{TP_SLOT_KEYWORDS, 0}, "keywords|authorkeywords|manualtags|keywordsdisplayname", "de"},
    {{TP_SLOT_KEYWORDS, 1},
     "indexkeywords|keywordsplus|automatictags|palavraschave|palabrasclave|motscles|schlagworter|"
     "ключевыеслова|关键词|關鍵詞|キーワード|키워드|주제어",
     "id"},
};

typedef enum {
    ALL_SCRIPTS,
    ONLY_CJK,
    NO_CJK,
} scripts;

/* The name's letters and digits, in lower case and without the accents of Latin letters. */
static const char *simplify(const char *name, scripts wanted, char simple[static NAME_ROOM])
{
    size_t length = 0;
    for (; *name && length < LONGEST_NAME; name++) {
        if (!(*name & 0x80)) {
            if (g_ascii_isalnum(*name) && wanted != ONLY_CJK)
                simple[length++] = g_ascii_tolower(*name);
            continue;
        }
        /* Any byte but a character's first gives no letter. */
        gunichar letter = g_utf8_get_char_validated(name, -1), accent;
        if (!g_unichar_isalnum(letter) || wanted == (letter < FIRST_CJK ? ONLY_CJK : NO_CJK))
            continue;
        if (letter <= LAST_LATIN)
            g_unichar_decompose(letter, &letter, &accent);
        length += (size_t)g_unichar_to_utf8(g_unichar_tolower(letter), simple + length);
    }
    simple[length] = '\0';
    return simple;
}

static GHashTable *index_names(gboolean tags)
{
    GHashTable *roles = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        g_autofree char **names = g_strsplit(tags ? usual[i].tags : usual[i].names, "|", -1);
        for (char **name = names; *name; name++)
            g_hash_table_insert(roles, *name, (void *)&usual[i].role);
    }
    return roles;
}

static GHashTable *roles_by_name, *roles_by_tag;

static void index_roles(void)
{
    roles_by_name = index_names(FALSE);
    roles_by_tag = index_names(TRUE);
}

tp_role tp_usual_role(const char *name, gboolean tags)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, index_roles);
    GHashTable *roles = tags ? roles_by_tag : roles_by_name;
    char room[NAME_ROOM];
    const tp_role *role = g_hash_table_lookup(roles, simplify(name, ALL_SCRIPTS, room));
    /* Chinese and Korean databases give a heading in two languages, as in "Year-年". */
    if (!role && !g_str_is_ascii(room) &&
        !(role = g_hash_table_lookup(roles, simplify(name, ONLY_CJK, room))) && strchr(name, '-'))
        role = g_hash_table_lookup(roles, simplify(name, NO_CJK, room));
    return role ? *role : (tp_role){0};
}

gboolean tp_same_heading(const char *given, const char *name)
{
    char a[NAME_ROOM], b[NAME_ROOM];
    return given && *simplify(given, ALL_SCRIPTS, a) &&
           strcmp(a, simplify(name, ALL_SCRIPTS, b)) == 0;
}

gboolean tp_heading_has(const char *name, const char *word)
{
    char room[NAME_ROOM];
    return strstr(simplify(name, ALL_SCRIPTS, room), word) != NULL;
}
