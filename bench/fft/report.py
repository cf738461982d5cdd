"""The benchmark's table and plot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import geometric_mean

from matplotlib.figure import Figure
from measure import Result


def speed_ratio(result: Result) -> float:
    """The speed of the first contender over that of the best other one."""
    ours, *others = result.seconds.values()
    return min(others) / ours


def error_ratio(result: Result) -> float | None:
    return result.errors["argand"] / result.errors["FFTW"] if result.errors.get("FFTW") else None


def header(title: str, names: Sequence[str]) -> str:
    speeds = "".join(f"{name:>10}" for name in names)
    return (
        f"\n{title + ', GFLOPS':<28}{speeds}{'ratio':>8}{'error':>10}{'/FFTW':>7}{'plan ms':>9}{'memory':>8}"
    )


def row(result: Result, names: Sequence[str]) -> str:
    speeds = "".join(
        f"{result.case.operations / result.seconds[name] / 1e9:10.1f}"
        if name in result.seconds
        else f"{'-':>10}"
        for name in names
    )
    to_fftw = error_ratio(result)
    errors = f"{result.errors[names[0]]:10.1e}" + (f"{'-':>7}" if to_fftw is None else f"{to_fftw:7.2f}")
    costs = f"{result.planning_seconds * 1e3:9.2f}" + (
        "" if result.memory is None else f"{result.memory:8.2f}"
    )
    return f"{result.case!s:<28}{speeds}{speed_ratio(result):8.2f}{errors}{costs}"


def summary(results: Sequence[Result]) -> str:
    slowest = min(results, key=speed_ratio)
    text = (
        f"Speed: geometric mean {geometric_mean(map(speed_ratio, results)):.2f}, "
        f"lowest {speed_ratio(slowest):.2f} ({slowest.case})."
    )
    errors = {str(result.case): ratio for result in results if (ratio := error_ratio(result))}
    if errors:
        worst = max(errors, key=errors.__getitem__)
        text += (
            f"\nError over FFTW's: geometric mean {geometric_mean(errors.values()):.2f}, "
            f"highest {errors[worst]:.2f} ({worst})."
        )
    return text


def plot(tables: Mapping[str, Sequence[Result]], names: Sequence[str], title: str, path: Path) -> None:
    labels = [str(result.case) for result in next(iter(tables.values()))]
    figure = Figure(figsize=(max(6, 1.5 + 0.22 * len(labels)), 1.8 + 2.6 * len(tables)), layout="constrained")
    panels = figure.subplots(len(tables), 1, sharex=True, squeeze=False)[:, 0]
    for panel, (precision, results) in zip(panels, tables.items(), strict=True):
        for name, marker in zip(names, "osDv^", strict=False):
            speeds = {
                place: result.case.operations / result.seconds[name] / 1e9
                for place, result in enumerate(results)
                if name in result.seconds
            }
            panel.plot(
                list(speeds), list(speeds.values()), marker, label=name, markersize=7 if marker == "o" else 4
            )
        panel.set_ylabel(f"{precision}, GFLOPS")
        panel.set_ylim(bottom=0)
        panel.margins(x=0.01)
        panel.grid(alpha=0.25)
    figure.legend(*panels[0].get_legend_handles_labels(), ncols=len(names), loc="outside upper right")
    panels[0].set_title(title, loc="left")
    panels[-1].set_xticks(range(len(labels)), labels, rotation=90, fontsize=8)
    figure.savefig(path, dpi=100)
