"""What the generators of random programs share."""


class Emitter:
    """Collects lines of MLIR, and names their values."""

    def __init__(self, rng):
        self.rng = rng
        self.lines = []
        self.count = 0

    def name(self, sigil="%v"):
        self.count += 1
        return f"{sigil}{self.count}"

    def emit(self, text):
        name = self.name()
        self.lines.append(f"{name} = {text}")
        return name
