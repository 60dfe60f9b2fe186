from epidesk.terms.usage import spellings


def test_a_capital_stays_only_where_it_is_the_rule():
    assert spellings({"Exon skipping": 3, "exon skipping": 1}) == ["exon skipping"]
    assert spellings({"South Sudan": 40, "south Sudan": 1}) == ["South Sudan"]
