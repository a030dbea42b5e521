"""Text in other languages than English."""

import json
import unicodedata

import pytest

from conftest import ROOT
from subjects import column, table
from texts import save

# A text, and all the terms in it.
SAMPLES = {
    "english": ("The bridge is over the river, and the bridge was there.", "bridge river"),
    "german": ("Die Brücke ist über dem Fluss, und wir sind auf der Brücke mit den Brücken.",
               "Brücke Fluss"),
    "french": ("L'économie et le chômage sont dans l’économie de la région qu'il a.",
               "économie chômage région"),
    "spanish": ("El puente y los puentes están en la ciudad con el puente para el río.",
                "puente ciudad río"),
    "portuguese": ("A ponte e as pontes não são da cidade, mas uma ponte do rio.",
                   "ponte cidade rio"),
    "italian": ("Il ponte dell'isola è sul fiume, che non è della città con l'isola.",
                "ponte isola fiume città"),
    "dutch": ("De brug is niet van het dorp, maar een brug voor de rivier.", "brug dorp rivier"),
    "russian": ("Это мост, и он не на реке, но мост для моста и у города.", "мост реке города"),
    "polish": ("To jest miasto, ale nie dla miasta, oraz miasto przy rzece i się.", "miasto rzece"),
    "turkish": ("Bu bir ırmak ve IRMAK için İstanbul'da değil, İstanbul ile ırmak ve köprü.",
                "ırmak İstanbul köprü"),
    "greek": ("Η γέφυρα είναι στο ποτάμι και δεν είναι για την πόλη.", "γέφυρα ποτάμι πόλη"),
    "hindi": ("हिन्दी की शिक्षा और विद्यालय में है।", "हिन्दी शिक्षा विद्यालय"),
    "arabic": ("هذه المدرسة في المدينة، وقد كانت المَدْرَسَة من المدرسة.", "المدرسة المدينة"),
    "korean": ("경제를 살리겠습니다. 우리 경제는 교육과 경제의 교육에서 발전하고 있습니다.",
               "경제 교육 발전"),
    "chinese": ("我们的经济和教育都在发展，这是政府的经济。", "经济 教育 发展 政府"),
    "japanese": ("これは経済と教育の問題ですが、政府はコンピュータを使っています。",
                 "経済 教育 問題 政府 コンピュータ"),
}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("language", SAMPLES)
def test_the_language_is_told_and_its_words_found(count, language, form):
    text, terms = SAMPLES[language]
    found = count([unicodedata.normalize(form, text)])
    assert f"read as {language.title()};" in found.notes
    assert found.terms == set(terms.split())


@pytest.mark.parametrize("word", ["café", "경제", "データ", "ёлка"])
def test_composed_and_decomposed_forms_are_one_term(count, word):
    assert count([f"{word}, {unicodedata.normalize('NFD', word)}"]).rows == [{word: 2}]


def test_a_named_language_overrules_the_text(count):
    text = "The war and the gift are for the man."
    assert count([text]).terms == {"war", "gift", "man"}
    for name in ["german", "German", "de", "de-AT", "english,german"]:
        found = count([text], "--language", name)
        assert found.terms - {"are"} == {"gift"} and "read as" not in found.notes


def test_every_language_on_offer_has_stop_words_and_stems(topicle, count):
    message = topicle("cluster", "-", "--language", "klingon", status=2).stderr
    languages = message.splitlines()[0].split("auto, ")[1].split(", ")
    assert {"yiddish", "tamil", "korean", "chinese", "japanese"} <= set(languages)
    for language in languages:
        stop_words = (ROOT / f"stopwords/{language}.txt").read_text().splitlines()
        line = next(line for line in stop_words if not line.startswith("#"))
        assert count([f"H1N1, {line}"], "--language", language).terms == {"H1N1"}, language


def test_an_unknown_language_is_not_given_a_name(count):
    found = count(["Watoto wanasoma vitabu shuleni kila asubuhi."])
    assert "no language was recognised" in found.notes and "vitabu" in found.terms


def test_a_second_language_brings_its_stop_words(count):
    def some_of(language):
        return " ".join((ROOT / f"stopwords/{language}.txt").read_text().splitlines()[2:12])

    found = count([some_of("french") + ", rivière"] * 4 + [some_of("english") + ", bridge"])
    assert "French with some English" in found.notes
    assert found.terms == {"rivière", "bridge"}


@pytest.mark.parametrize("text", [
    "정부는 AI를 COVID-19에서 vaccines 및 the vaccine 정부의 연구에 활용했습니다.",
    "政府的AI和COVID-19是vaccines与the vaccine的研究。",
    "Это AI и COVID-19 для vaccines, но не the vaccine, а он у нас при этом.",
])
def test_english_terms_survive_in_other_text(count, text):
    [row] = count([text]).rows
    assert {term: n for term, n in row.items() if term.isascii()} == {
        "AI": 1, "COVID-19": 1, "vaccine": 2}


@pytest.mark.parametrize("noun, forms", [
    ("경제", "경제 경제가 경제는 경제를 경제의 경제에서도 경제와 경제로 경제적인 경제입니다"),
    ("국민", "국민은 국민이 국민을 국민들이 국민들에게는 국민과 국민으로부터 국민만을"),
    ("발전", "발전을 발전하는 발전했습니다 발전시키고 발전된 발전할"),
    ("민주주의", "민주주의 민주주의를 민주주의의 민주주의가"),
    ("한반도", "한반도 한반도에 한반도의"),
    ("어린이", "어린이 어린이가 어린이를"),
    ("히말라야", "히말라야 히말라야를 히말라야에서"),
    ("전문가", "전문가 전문가는"),
])
def test_a_korean_noun_sheds_its_particles_and_no_more(count, noun, forms):
    assert count([", ".join(forms.split())]).rows == [{noun: len(forms.split())}]


def test_korean_verbs_and_counters_are_no_terms(count):
    assert count(["학교에 갔습니다. 3명이 먹었다, 만들겠다, 읽으며, 것을 위하여"]).terms == {"학교"}


def test_a_compound_counts_for_its_parts_too(count):
    text = "Die Arbeit und die Politik, mit der Arbeit in der Politik: das ist Arbeitspolitik."
    assert count([text]).rows == [{"Arbeit": 3, "Politik": 3, "Arbeitspolitik": 1}]


def test_weights_name_korean_nouns_in_any_form(count, tmp_path):
    (tmp_path / "weights.csv").write_text("경제,3\n교육을,2")
    found = count([SAMPLES["korean"][0]], "--weights", "weights.csv")
    assert found.weights == {"경제": 3, "교육": 2, "발전": 1}


def test_wide_keywords_line_up_and_the_summary_names_the_language(topicle, tmp_path):
    texts = ["경제를 수출과 무역의 기업에", "수출을 경제는 시장에", "무역을 기업은 시장의 경제",
             "대학교를 AI와 학생의", "학생을 대학교에서 교사가", "교사를 AI 대학교"]
    done = topicle("cluster", save(tmp_path, texts), "-k", 2, "-o", "out")
    heads = [line[:line.index("%")] for line in done.stdout.splitlines() if "%" in line]
    widths = [sum(1 + (unicodedata.east_asian_width(c) == "W") for c in head) for head in heads]
    assert len(widths) == 2 and widths[0] == widths[1]
    assert json.loads((tmp_path / "out/summary.json").read_text())["language"] == "korean"


def test_a_saved_model_reads_new_korean_text_the_same_way(topicle, tmp_path):
    texts = ["경제를 수출과 무역의", "수출을 경제는 시장에", "무역을 시장의 경제",
             "어린이를 학생의 교사가", "학생을 어린이가 교사를", "교사는 어린이 학생"]
    topicle("cluster", save(tmp_path, texts), "-k", 2, "-o", "out")
    topicle("assign", "out", save(tmp_path, ["경제로", "어린이도"]), "-o", "new")
    old, new = (column(table(tmp_path / own / "documents.csv"), "topic") for own in ["out", "new"])
    assert new == [old[0], old[3]] and new[0] != new[1]
