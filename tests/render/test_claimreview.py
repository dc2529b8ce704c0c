import io
import json
from dataclasses import replace

from sayso import CellEvidence, Failure, Finding, Report, SentenceEvidence, Verdict, render

SENTENCE = SentenceEvidence(source="a.md", document="a", title="A", sentence=0, text="It is cold.", location="line 3")
CELL = CellEvidence(source="t.csv", entity="Peru", property="Hives", time="2001", value=0, unit=None, location="B2")


def written(*results):
    out = io.StringIO()
    render.writer("claimreview")(iter(results), out)
    return out.getvalue()


def finding(verdict, claim="Oslo is warm.", **details):
    return Finding(claim=claim, span=(2, 12), verdict=verdict, confidence=0.9, explanation="Because.", **details)


def test_each_finding_is_a_review_with_its_grounds():
    decisive = replace(SENTENCE, stance=Verdict.REFUTES, url="https://wiki.example/Oslo")
    refuted = finding(Verdict.REFUTES, speaker="Ana", evidence=(decisive, SENTENCE, CELL))
    document = json.loads(written(Report.of("🐼 it is warm", [refuted], id=7)))
    [review] = document["@graph"]
    assert (document["@context"], review["@type"], review["identifier"]) == ("https://schema.org", "ClaimReview", "7:1")
    assert review["claimReviewed"] == "Oslo is warm."
    assert review["itemReviewed"] == {
        "@type": "Claim",
        "text": "it is warm",
        "author": {"@type": "Person", "name": "Ana"},
    }
    assert review["reviewRating"]["alternateName"] == "Refuted"
    assert review["reviewRating"]["ratingValue"] == review["reviewRating"]["worstRating"]
    quotation, dataset = review["citation"]
    assert quotation["name"].startswith("A, line 3")
    assert quotation["url"] == "https://wiki.example/Oslo"
    assert dataset["variableMeasured"] == {"@type": "PropertyValue", "name": "Hives", "value": 0}


def test_not_enough_info_has_no_place_on_the_scale():
    [review] = json.loads(written(Report.of("x", [finding(Verdict.NOT_ENOUGH_INFO)])))["@graph"]
    assert review["reviewRating"] == {
        "@type": "Rating",
        "alternateName": "Not enough info",
        "ratingExplanation": "Because.",
    }


def test_what_was_not_checked_gets_no_review():
    assert json.loads(written(Report.of("hello", []), Failure(2, "No claim.")))["@graph"] == []


def test_it_can_be_pasted_into_a_script_element():
    text = written(Report.of("x", [finding(Verdict.SUPPORTS, claim="</script><!-- & co")]))
    assert "<" not in text
    assert json.loads(text)["@graph"][0]["claimReviewed"] == "</script><!-- & co"
