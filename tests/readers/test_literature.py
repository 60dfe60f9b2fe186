import pytest
from readers.making import SAMPLES, changed, one, read, refusal

from epidesk.document import Deletion, Document
from epidesk.readers.literature.ris import write_ris

ABSTRACT = (
    "BACKGROUND: Wells carry Vibrio cholerae after floods.\n\nRESULTS: Counts fell from {} to none."
)
WITH_ABSTRACTS = ["pubmed.nbib", "pubmed_abstracts.txt", "library.ris"]


@pytest.mark.parametrize("name", [*WITH_ABSTRACTS, "pubmed.xml", "pubmed.csv", "article.nxml"])
def test_every_format_gives_the_same_paper(name):
    paper = read(name)[0]
    assert (paper.id, paper.published) == ("90000001", "2021-02-15")
    assert paper.title == "Zorvamycin against Vibrio in Côte Verte."
    assert paper.metadata["doi"] == "10.5555/hm.2021.1"
    assert paper.metadata["collection"] == "literature"
    assert paper.metadata["authors"][0].startswith("Okafor")


@pytest.mark.parametrize("name", WITH_ABSTRACTS)
def test_a_structured_abstract_is_parted_again(name):
    paper, letter = read(name)
    assert paper.text == ABSTRACT.format("many")
    last = paper.metadata["sections"][-1]
    assert paper.text[last["start"] : last["end"]] == "RESULTS: Counts fell from many to none."
    assert (letter.text, letter.published) == ("", "2011")


def test_inline_markup_loses_no_words_of_an_abstract():
    assert read("pubmed.xml")[0].text == ABSTRACT.format("10⁵")


def test_book_records_and_deletions():
    _, chapter, deletion = read("pubmed.xml")
    assert (chapter.id, chapter.title, chapter.published) == (
        "90000002",
        "Marsh fever",
        "2006-02-15",
    )
    assert deletion == Deletion("90000003")


@pytest.mark.parametrize(
    ("written", "published"), [("Autumn 2011", "2011"), ("1998 Dec-1999 Jan", "1998-12")]
)
def test_a_medline_date(written, published):
    date = "<Year>2021</Year><Month>Feb</Month><Day>15</Day>"
    xml = changed("pubmed.xml", date, f"<MedlineDate>{written}</MedlineDate>")
    assert read("pubmed.xml", xml)[0].published == published


def test_an_older_version_does_not_follow_a_newer_one():
    xml = changed("pubmed.xml", '"1">90000001', '"2">90000002')
    assert [type(result) for result in read("pubmed.xml", xml)] == [Document, Deletion]


def test_a_record_without_a_pmid_is_named_and_the_rest_is_read():
    problem, chapter, _ = read("pubmed.xml", changed("pubmed.xml", "90000001", ""))
    assert str(problem) == "pubmed.xml: record 1: it has no PMID"
    assert chapter.id == "90000002"


def test_a_file_cut_short_gives_the_records_before_the_cut():
    paper, problem = read("pubmed.xml", SAMPLES["pubmed.xml"].partition("Marsh")[0])
    assert paper.id == "90000001"
    assert "cut short" in problem.cause


def test_a_medline_continuation_line_of_only_spaces():
    nbib = changed("pubmed.nbib", "fell from\n", "fell from\n      \n")
    assert read("pubmed.nbib", nbib) == read("pubmed.nbib")


@pytest.mark.parametrize("name", ["pubmed.nbib", "library.ris"])
@pytest.mark.parametrize("retyped", ["AB\xa0\xa0-\xa0", "AB  – "])
def test_tags_that_went_through_a_word_processor(name, retyped):
    assert read(name, changed(name, "AB  - ", retyped)) == read(name)


def test_a_wrapped_medline_heading():
    nbib = changed("pubmed.nbib", "*Cholera/", "*Disease Transmission,\n      Infectious/")
    assert read("pubmed.nbib", nbib)[0].metadata["mesh"] == ["Disease Transmission, Infectious"]


@pytest.mark.parametrize("name", ["library.ris", "export.txt"])
def test_a_bom_before_ris(name):
    assert read(name, "\ufeff" + SAMPLES["library.ris"]) == read("library.ris")


def test_an_empty_ris_record_is_named_and_the_rest_is_read():
    problem, *papers = read("a.ris", "TY  - JOUR\nER  - \n" + SAMPLES["library.ris"])
    assert str(problem) == "a.ris: record at line 1: it has neither a title nor an abstract"
    assert papers == read("library.ris")


def test_exported_ris_reads_back():
    def fields(paper):
        return paper.id, paper.title, paper.text, paper.published, paper.metadata.get("doi")

    papers = [*read("pubmed.xml")[:2], *read("library.ris")]
    assert [*map(fields, read("out.ris", write_ris(papers)))] == [*map(fields, papers)]


@pytest.mark.parametrize("written", ['"90,000,001"', "90.000.001", "90000001.0"])
def test_a_pmid_that_a_spreadsheet_took_for_a_number(written):
    assert read("pubmed.csv", changed("pubmed.csv", "90000001", written))[0].id == "90000001"


def test_a_full_text_has_its_tables_but_no_teaser_or_references():
    assert one("article.nxml").text == (
        "Background: Wells carry cholera after floods.\n\nMethods\n\nWe dosed 12 wells with the α "
        "form.\n\nWells by town\n\nTown | Dosed | Clean\nAval |  | 2"
    )


@pytest.mark.parametrize("name", ["trials.json", "trial.xml"])
def test_a_trial(name):
    trial = one(name)
    assert (trial.id, trial.title) == ("NCT99000001", "Zorvamycin in Côte Verte")
    assert trial.published == "2022-06-28"
    assert trial.text == "Adults aged > 18 take one dose.\n\nThey are seen for a month."
    assert trial.metadata["interventions"] == ["Zorvamycin"]
    assert trial.metadata["collection"] == "trials"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<eSearchResult><Count>1</Count></eSearchResult>", "list of ids"),
        ("a.xml", "<eFetchResult><ERROR>Empty id list</ERROR></eFetchResult>", "Empty id list"),
        ("a.xml", "<DescriptorRecordSet/>", "a vocabulary"),
        ("a.obo", "format-version: 1.2", "a vocabulary"),
    ],
)
def test_what_holds_no_papers_says_what_it_is(name, content, cause):
    assert cause in refusal(name, content)
