def test_a_variation_is_tried_chosen_saved_and_deleted(open_tab):
    tab = open_tab("analysis/v=1&size=15&moves=h8i9h9").press("engine").press("step", -1)
    tab.tap("a1").sees("Main line")
    assert tab.address == "analysis/v=1&size=15&moves=h8i9h9&moves=h8i9a1&line=1"
    assert "h9" in tab.press("variation", 0).stones
    tab.press("share").press("save", "txt").press("close")
    assert "h8 i9 h9" in tab.browser.device.saved["caro.txt"]
    tab.press("variation", 1).press("delete-line").press("confirm-deletion")
    assert "Main line" not in tab.text()


def test_a_file_that_is_dropped_on_another_screen_opens_and_can_be_edited(open_tab):
    tab = open_tab("rules")
    tab.do(lambda: tab.browser.device.drop_file(b"h8 i9")).sees_stones(2)
    tab.press("edit").press("brush", "o").tap("a1").tap("h8").press("finish-edit")
    assert tab.stones == {"i9": "o", "a1": "o"}
