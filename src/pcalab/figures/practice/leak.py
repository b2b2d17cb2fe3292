"""How much a leak flatters the retained variance."""

from collections.abc import Mapping

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pcalab.figures.practice.panels import erase
from pcalab.figures.style import BLUE, GREY, INK, ORANGE, number, quick_panels
from pcalab.forms import Array
from pcalab.leakage import honest_and_leaky, random_samples
from pcalab.sliders import slider
from pcalab.text import Text, local

RAISED = Text("the leak raised R", "витік завищив оцінку", "утечка завысила оценку")
LOWERED = Text("the leak lowered R", "витік занизив оцінку", "утечка занизила оценку")
MEAN = Text("mean {gap}", "середнє {gap}", "среднее {gap}")
GAP = Text(
    "leaky R − honest R, pp",
    "з витоком мінус чесно, в. п.",
    "R с утечкой − честное R, п. п.",
)
SPLITS = Text("number of splits", "кількість поділів", "число разбиений")
SAMPLE_SIZE = Text("Rows in the sample", "Рядків у вибірці", "Строк в выборке")
EACH_SPLIT = Text(
    "Each dot is one split", "Кожна точка — один поділ", "Каждая точка — одно разбиение"
)
HONEST = Text("honest R, %", "R чесно, %", "честное R, %")
LEAKY = Text("leaky R, %", "R з витоком, %", "R с утечкой, %")
MEAN_GAP = Text("Mean gap, percentage points", "Середня різниця, в. п.", "Средняя разность, п. п.")

SAMPLE_SIZES = (20, 40, 80, 160, 320)


def leakage_gaps(experiments: Mapping[str, Array]) -> None:
    """A histogram of leaky minus honest for each experiment, in percentage points."""
    panels = quick_panels(11.5, 3.6, columns=len(experiments))
    for panel, (title, gaps) in zip(panels, experiments.items(), strict=True):
        # Round edges, with one at zero, so that no bar mixes the two signs.
        bins = MaxNLocator(20).tick_values(gaps.min(), gaps.max())
        panel.hist(gaps[gaps >= 0], bins, color=BLUE, ec="white", label=local(RAISED))
        panel.hist(gaps[gaps < 0], bins, color=ORANGE, ec="white", label=local(LOWERED))
        mean = local(MEAN.format(gap=number(gaps.mean(), "+.2f")))
        panel.axvline(gaps.mean(), ymax=0.7, color=INK, linestyle="--", label=mean)
        panel.set(title=title, xlabel=local(GAP))
        panel.margins(y=0.55)  # room for the legend
        panel.legend(loc="upper right")
    panels[0].set_ylabel(local(SPLITS))


def shrink_sample(X: Array) -> None:
    """A slider for the size of the samples of X, half of each being test rows."""
    scores = {size: honest_and_leaky(random_samples(X, size), size // 2) for size in SAMPLE_SIZES}
    mean_gaps = [(leaky - honest).mean() for honest, leaky in scores.values()]
    margins = {"left": 0.08, "right": 0.98, "bottom": 0.12, "top": 0.92, "wspace": 0.1}
    splits, means = quick_panels(9, 4.4, columns=2, gridspec_kw=margins)
    splits.set(title=local(EACH_SPLIT), xlabel=local(HONEST), ylabel=local(LEAKY))
    splits.set(xlim=(0, 100), ylim=(0, 100))
    bars = means.bar(range(len(mean_gaps)), mean_gaps, tick_label=SAMPLE_SIZES)
    means.bar_label(bars, [number(gap, "+.1f") for gap in mean_gaps], padding=2)
    means.set(title=local(MEAN_GAP), xlabel=local(SAMPLE_SIZE).lower(), yticks=())
    means.margins(y=0.1)
    means.grid(False)

    def draw(size: int) -> Figure:
        erase(splits)
        honest, leaky = scores[size]
        raised = leaky >= honest
        splits.axline((0, 0), slope=1, color=INK, linewidth=1)
        for side, colour, name in ((raised, BLUE, RAISED), (~raised, ORANGE, LOWERED)):
            splits.scatter(honest[side], leaky[side], s=12, color=colour, label=local(name))
        splits.legend(loc="lower right")
        for bar, its_size in zip(bars, SAMPLE_SIZES, strict=True):
            bar.set_color(BLUE if its_size == size else GREY)
        return splits.figure

    slider(draw, SAMPLE_SIZES, start=SAMPLE_SIZES[-1], label=SAMPLE_SIZE)
