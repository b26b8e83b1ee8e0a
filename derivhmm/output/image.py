"""A plot as an image file, by matplotlib."""

from io import BytesIO
from itertools import cycle
from warnings import catch_warnings

from matplotlib import rc_context
from matplotlib.figure import Figure

from derivhmm.document.blocks import Plot
from derivhmm.document.maths.plain import plain
from derivhmm.errors import unknown

_STYLES = ("-", "--", "-.", ":")


def image_of(plot: Plot, suffix: str) -> bytes:
    if suffix not in ("png", "svg", "pdf"):
        raise unknown("kind of image", suffix, ("png", "svg", "pdf"))
    # Labels are users' text, which matplotlib would read as maths between dollar signs.
    with rc_context({"text.parse_math": False, "text.usetex": False}), catch_warnings(action="ignore"):
        figure = Figure(figsize=(6.4, 4), layout="constrained")
        axes = figure.subplots()
        for number, (curve, style) in enumerate(zip(plot.curves, cycle(_STYLES))):
            for index, run in enumerate(curve.runs):
                axes.plot(*zip(*run), style, color=f"C{number}", label=None if index else f" {plain(curve.label)}")
        axes.set(xlabel=plain(plot.across), ylabel=plain(plot.up))
        axes.set_xticks(*zip(*plot.x_ticks))
        axes.set_yticks(*zip(*plot.y_ticks))
        axes.set(xlim=(plot.x_ticks[0][0], plot.x_ticks[-1][0]), ylim=(plot.y_ticks[0][0], plot.y_ticks[-1][0]))
        axes.grid(alpha=0.25)
        if len(plot.curves) > 1:
            axes.legend()
        image = BytesIO()
        figure.savefig(image, format=suffix, dpi=160)
    return image.getvalue()
