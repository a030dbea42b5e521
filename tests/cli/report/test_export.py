"""What reference managers, screening tools and spreadsheets get. All the names are invented."""

from subjects import column, corpus, table

AUTHORS = {
    "Roe BA, Salk CL, van der Loo D.": ["Roe, B.A.", "Salk, C.L.", "van der Loo, D."],
    "Roe B.A., Salk C.-L.": ["Roe B.A.", "Salk C.-L."],
    "Roe, B. A., Salk, C., & Loo, D. E.": ["Roe, B. A.", "Salk, C.", "Loo, D. E."],
    "Roe, Beth and Salk, Carl L. and others": ["Roe, Beth", "Salk, Carl L."],
    "Roe, Beth, De Loo, Dan Erik": ["Roe, Beth", "De Loo, Dan Erik"],
    "Beth Roe, Carl L. Salk, and Dan Loo": ["Beth Roe", "Carl L. Salk", "Dan Loo"],
    "Beth Roe, Dan Loo": ["Beth Roe", "Dan Loo"],
    "B. Roe & D. Loo": ["B. Roe", "D. Loo"],
    "Roe, Beth; Loo, Dan; Moss and Fern Trust": ["Roe, Beth", "Loo, Dan", "Moss and Fern Trust"],
    "Roe, Beth and Loo, Dan and Group, Moss": ["Roe, Beth", "Loo, Dan", "Group, Moss"],
    "Roe B. A.Salk C.van Loo, D.": ["Roe B. A.", "Salk, C.", "van Loo, D."],
    "Roe B|Loo D": ["Roe, B.", "Loo, D."],
    "Roe BA, Öz Ç, et al.": ["Roe, B.A.", "Öz, Ç."],
    "Roe, Beth": ["Roe, Beth"],
    "Soto Vega, Ana": ["Soto Vega, Ana"],
    "Roe, Jr., Carl": ["Roe, Jr., Carl"],
    "Carl Roe, Jr., Dan Loo": ["Carl Roe, Jr.", "Dan Loo"],
    "Roe BA, Society for Moss and Ferns": ["Roe, B.A.", "Society for Moss and Ferns"],
    "Beth Roe, Moss Study Group": ["Beth Roe", "Moss Study Group"],
    "National Moss, Fern, and Reed Institute": ["National Moss, Fern, and Reed Institute"],
    "王小明，李华, 张伟": ["王小明", "李华", "张伟"],
}


def test_ris_has_one_author_a_line(cluster, topicle, tmp_path):
    records = [record | {"authors": authors}
               for record, authors in zip(corpus([30]), [*AUTHORS, "Soto Vega, Ana Luz"])]
    records[-1]["publication_type"] = "Letter"
    cluster(records, "-k", 1)
    topicle("show", "out", "--topic", 1, "--export", "all.ris")
    found = {}
    for line in (tmp_path / "all.ris").read_text().splitlines():
        if line.startswith("ID"):
            authors = found[line[6:]] = []
        if line.startswith("AU"):
            authors.append(line[6:])
    assert [found[record["id"]] for record in records] == [
        *AUTHORS.values(), ["Soto Vega, Ana Luz"]]


def test_a_reference_has_an_abstract_and_other_documents_a_text(cluster, topicle, tmp_path):
    records = corpus([20])
    for heading, fields in [("abstract", {"journal": "Moss"}), ("text", {"speaker": "Roe"})]:
        cluster([record | fields for record in records], "-k", 1)
        topicle("show", "out", "--topic", 1, "--export", f"{heading}.csv")
        rows = table(tmp_path / f"{heading}.csv")
        assert {"abstract", "text"} & set(rows[0]) == {heading}
        assert set(column(rows, heading)) == set(column(records, "text"))


def test_a_table_of_titles_and_abstracts_keeps_that_heading(cluster, topicle, tmp_path):
    records = [{"title": record["id"], "abstract": record["text"]} for record in corpus([20])]
    cluster(records, "-k", 1)
    topicle("show", "out", "--topic", 1, "--export", "all.csv")
    assert set(column(table(tmp_path / "all.csv"), "abstract")) == set(column(records, "abstract"))


def test_negative_numbers_stay_numbers_and_formulas_text(cluster, topicle, tmp_path):
    numbers = ["-0.5", "-3", "-.25", "-1,5", "-2.5E-07", "-12%"]
    formulas = ["-2+3", "-1e", "-A1", "-", "-1-1", "-1e1+A1", "+44", "-5%*2", "-inf"]
    cluster([record | {"mood": mood} for record, mood in zip(corpus([20]), numbers + formulas)],
            "-k", 1)
    topicle("show", "out", "--topic", 1, "--export", "all.csv")
    assert set(column(table(tmp_path / "all.csv"), "mood")) == {
        *numbers, *("'" + formula for formula in formulas)}
