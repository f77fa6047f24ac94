from collections import defaultdict


class BoardSurface:
    def __init__(self):
        self.attributes = defaultdict(dict)
        """By name, then by point."""
        self.placing, self.css, self.narration = False, "", []

    def listen(self, listener):
        self.listener = listener

    def lay_sheet(self, markup):
        self.attributes.clear()
        self.css = self.overlay = ""

    def set_attribute(self, point, name, value):
        self.attributes[name][point] = value
        if value is None:
            del self.attributes[name][point]

    def set_turn(self, side, *, placing, label):
        self.placing = placing

    def draw_strokes(self, markup):
        self.strokes = markup

    def draw_overlay(self, markup):
        self.overlay = markup

    def set_view(self, styles, *, glide):
        self.styles, self.css, self.glides = styles, styles[".sheet"], glide

    def set_zoom_control(self, label, *, zoomed):
        self.zoomed = zoomed

    def set_notation(self, **notation):
        self.notation = notation

    def focus(self, point):
        self.focused = point

    def narrate(self, text):
        self.narration.append(text)

    def describe(self, text):
        self.description = text
