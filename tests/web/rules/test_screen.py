def test_the_rules_lead_on_to_play_and_to_the_lessons(open_tab):
    tab = open_tab("rules").sees("A dead five does not win")
    assert tab.links("lesson") == ["#/", "#/learn"]
