"""What the dense suite measures, and the statistics of it."""

from dataclasses import dataclass, field
from math import hypot, log, pi, sqrt
from statistics import geometric_mean, median, stdev


@dataclass(frozen=True)
class Duel:
    """Pare's speed over a rival's, from runs in pairs, and the relative standard error of it."""

    speedup: float
    error: float

    @staticmethod
    def of_pairs(ratios: list[float]) -> "Duel":
        """Takes the median, which ignores a disturbed run but varies more than a mean does."""
        return Duel(median(ratios), stdev(map(log, ratios)) * sqrt(pi / 2 / len(ratios)))

    @staticmethod
    def mean(duels: list["Duel"]) -> "Duel":
        error = hypot(*(duel.error for duel in duels)) / len(duels)
        return Duel(geometric_mean(duel.speedup for duel in duels), error)


@dataclass(frozen=True)
class Result:
    """The measurements of one kernel, by variant. A variant that did not run is absent."""

    seconds: dict[str, float] = field(default_factory=dict)
    compilation: dict[str, float] = field(default_factory=dict)
    duels: dict[str, Duel] = field(default_factory=dict)

    def has(self, *variants: str) -> bool:
        return all(variant in self.seconds for variant in variants)

    def speedup(self, variant: str, peer: str) -> float:
        if variant == "pare" and peer in self.duels:
            return self.duels[peer].speedup
        return self.seconds[peer] / self.seconds[variant]

    def slowest_compilation(self, compiler: str) -> float | None:
        """With threads or without."""
        variants = self.compilation.keys() & {compiler, f"{compiler}-threads"}
        return max((self.compilation[variant] for variant in variants), default=None)


def mean_speedup(results: list[Result], variant: str, peer: str) -> float:
    return geometric_mean(result.speedup(variant, peer) for result in results)
