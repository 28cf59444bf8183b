"""What the text after a rule's colon means. A side of 0 is unbounded, and no text is the plane."""

import re


class World:
    def __init__(self, text):
        side = r"(\d+)(\*?)([+-]\d+)?"
        match = re.fullmatch(rf"([TPKCS]){side}(?:,{side})?", text or "P0,0")
        self.kind, width, star, shift_x, height, _, shift_y = match.groups()
        self.width, self.height = int(width), int(height or width)
        self.left, self.top = -(self.width // 2), -(self.height // 2)
        self.twist_x = self.kind == "C" or (self.kind == "K" and bool(star))
        self.twist_y = self.kind == "C" or (self.kind == "K" and not star)
        self.shift_x, self.shift_y = int(shift_x or 0), int(shift_y or 0)
        if self.kind == "K":  # as in Golly, an even edge is shifted by 1, and an odd one not at all
            self.shift_x = 1 if self.shift_x and self.width % 2 == 0 else 0
            self.shift_y = 1 if self.shift_y and self.height % 2 == 0 else 0

    def every_cell(self):
        """None at all unless both sides are bounded."""
        return {(self.left + x, self.top + y) for x in range(self.width) for y in range(self.height)}

    def cell_at(self, x, y):
        """The cell that stands at a position up to one step outside, or None behind a wall."""
        w, h, x, y = self.width, self.height, x - self.left, y - self.top
        off_x, off_y = bool(w) and not 0 <= x < w, bool(h) and not 0 <= y < h
        if (off_x or off_y) and self.kind == "P":
            return None
        nearest_x, nearest_y = min(max(x, 0), w - 1), min(max(y, 0), h - 1)
        if off_x and off_y and self.kind in "CS":
            x, y = nearest_x, nearest_y
        elif (off_x or off_y) and self.kind == "S":
            x, y = nearest_y, nearest_x
        else:
            if off_y:
                x = w - 1 - x - self.shift_x if self.twist_x else x + (self.shift_x if y > 0 else -self.shift_x)
            if off_x:
                y = h - 1 - y - self.shift_y if self.twist_y else y + (self.shift_y if x > 0 else -self.shift_y)
            x, y = x % w if w else x, y % h if h else y
        return x + self.left, y + self.top
