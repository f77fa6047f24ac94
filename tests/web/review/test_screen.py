def test_a_review_stops_at_the_turning_point_and_shows_the_better_line(open_tab):
    tab = open_tab("review/v=1&size=15&moves=h8h9i8a1j8a3k8g8l8").sees("Turning point")
    before = len(tab.stones)
    tab.press("line").sees("Step through it").sees_stones(before + 1)
    tab.press("step", -1).sees("Turning point").sees_stones(before)
    assert tab.press("analyse").address.endswith(f"&ply={before}")
