"""Draws the dense suite's one-thread speedups over clang as a bar chart in SVG."""

from math import ceil, floor, log2
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from results import Result, mean_speedup

# Middle tones, which stand out on a light page and on a dark one.
INK = "#7d8590"
SERIES = {"pare": ("Pare, checked", "#2f81f7"), "polly": ("Polly, unchecked", "#d9822b")}
LEFT, TOP, PLOT_HEIGHT, LABEL_HEIGHT = 60, 56, 220, 84
BAR, COLUMN, LEGEND_ENTRY = 7, 19, 250


def add(parent: Element, tag: str, text: str | None = None, **attributes: float | str) -> None:
    spelled = {
        name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 1):g}"
        for name, value in attributes.items()
    }
    SubElement(parent, tag, spelled).text = text


def draw_chart(results: dict[str, Result]) -> str:
    every = list(results.values())
    series = [variant for variant in SERIES if every[0].has(variant)]
    # Each bar's height in doublings. The first series sets the order.
    bars = {name: [log2(results[name].speedup(v, "clang")) for v in series] for name in results}
    levels = [0.0, 1.0, *(level for pair in bars.values() for level in pair)]
    lowest, highest = floor(min(levels)), ceil(max(levels))
    unit = PLOT_HEIGHT / (highest - lowest)
    baseline = TOP + highest * unit
    right = LEFT + max(COLUMN * len(bars), LEGEND_ENTRY * len(SERIES))
    width, height = right + 10, TOP + PLOT_HEIGHT + LABEL_HEIGHT

    svg = Element("svg", {"font-family": "sans-serif", "font-size": "12"}, fill=INK)
    svg.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {width} {height}"}
    svg.attrib |= {"width": str(width), "height": str(height)}
    title = "Speed on one thread, relative to unchecked clang -O3 -march=native"
    add(svg, "title", title)
    add(svg, "text", title, x=LEFT, y=16, font_weight="bold")
    for position, variant in enumerate(series):
        label, colour = SERIES[variant]
        mean = mean_speedup(every, variant, "clang")
        x = LEFT + position * LEGEND_ENTRY
        add(svg, "rect", x=x, y=28, width=10, height=10, fill=colour)
        add(svg, "text", f"{label}: geometric mean {mean:.1f}", x=x + 15, y=37)
    for level in range(lowest, highest + 1):
        y = baseline - level * unit
        add(svg, "line", x1=LEFT, x2=right, y1=y, y2=y, stroke=INK, opacity=0.3 if level else 1)
        add(svg, "text", f"{2.0**level:g}", x=LEFT - 6, y=y + 4, text_anchor="end")
    for column, name in enumerate(sorted(bars, key=bars.__getitem__, reverse=True)):
        x = LEFT + 3 + column * COLUMN
        for position, doublings in enumerate(bars[name]):
            y, size = baseline - max(doublings, 0) * unit, abs(doublings) * unit
            colour = SERIES[series[position]][1]
            add(svg, "rect", x=x + position * BAR, y=y, width=BAR, height=size, fill=colour)
        place = f"translate({x + BAR + 3} {TOP + PLOT_HEIGHT + 8}) rotate(-55)"
        add(svg, "text", name, transform=place, text_anchor="end")
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"
