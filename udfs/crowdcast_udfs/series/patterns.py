"""Seasonal patterns, each shrunk by how little it repeats, and robust views of a series."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from crowdcast_udfs.arrays import Floats

HALF_LIFE = 4.0  # cycles
LONG_PERIOD = 30  # a longer one is shrunk octave by octave, as its smooth part may repeat alone
FEWEST_CYCLES, FEWEST_LONG_CYCLES = 2.0, 1.25


def bridged(z: Floats) -> Floats:
    is_known = ~np.isnan(z)
    return (
        z if is_known.all() else np.interp(np.arange(len(z)), np.flatnonzero(is_known), z[is_known])
    )


def pattern(z: Floats, period: int, half_life: float = HALF_LIFE) -> Floats:
    """One value for each place in the cycle; all zero where there is none. `z` may have gaps."""
    n = len(z)
    if period < 2 or n < period * (FEWEST_LONG_CYCLES if period > 300 else FEWEST_CYCLES):
        return np.zeros(period)
    table = _by_cycle(z - _trend(z, period), period)
    weights = 0.5 ** (np.arange(len(table), 0, -1)[:, None] / half_life) * ~np.isnan(table)
    weights /= weights.sum(axis=0) + 1e-300
    table = np.nan_to_num(table)
    means, alone = (weights * table).sum(axis=0), (weights**2).sum(axis=0)
    is_repeated = (alone > 0) & (alone < 0.999)
    if not is_repeated.any():
        return np.zeros(period)
    # The error of the means, as the cycles' departures from them show it.
    departures = (table - means) * weights * np.sqrt(is_repeated / np.maximum(1 - alone, 1e-3))
    spectra = np.fft.rfft(np.vstack([means, departures]))
    power, bands = spectra.real**2 + spectra.imag**2, _bands(period)
    noise = np.bincount(bands, power[1:].sum(axis=0)) * alone.sum() / alone[is_repeated].sum()
    kept = (1 - noise / (np.bincount(bands, power[0]) + 1e-300)).clip(min=0)
    kept[0] = 0
    return np.fft.irfft(spectra[0] * kept[bands], period)


@lru_cache(maxsize=16)
def _bands(period: int) -> np.ndarray:
    harmonics = np.arange(period // 2 + 1)
    octaves = np.log2(harmonics.clip(min=2)).astype(int) if period > LONG_PERIOD else 1
    return np.asarray(octaves * (harmonics > 0))


def _trend(z: Floats, period: int) -> Floats:
    """A centred moving average, carried on straight at both ends."""
    totals = np.cumsum(np.append(0, _bridged_by_season(z, period)))
    middle = (totals[period:] - totals[:-period]) / period
    if period % 2 == 0:
        middle = (middle[1:] + middle[:-1]) / 2
    reach, steps = min(period, len(middle)) - 1, np.arange(1, period // 2 + 1)
    before, after = (
        (middle[reach] - middle[0]) / max(reach, 1),
        (middle[-1] - middle[-1 - reach]) / max(reach, 1),
    )
    return np.concatenate([middle[0] - before * steps[::-1], middle, middle[-1] + after * steps])


def _bridged_by_season(z: Floats, period: int) -> Floats:
    if not np.isnan(z).any():
        return z
    usual = by_slot(z, period)
    return bridged(z - usual) + usual


def _by_cycle(values: Floats, period: int) -> Floats:
    return np.append(values, np.full(-len(values) % period, np.nan)).reshape(-1, period)


def by_slot(values: Floats, period: int) -> Floats:
    """For each value, the median of those at its place in the cycle."""
    table = np.sort(_by_cycle(values, period), axis=0)
    counts, slots = (~np.isnan(table)).sum(axis=0), np.arange(period)
    medians = (table[(counts - 1).clip(min=0) // 2, slots] + table[counts // 2, slots]) / 2
    return np.resize(bridged(medians), len(values))


def running_median(z: Floats, reach: int) -> Floats:
    """Near an end it is that of the first or last whole stretch."""
    reach = min(reach, (len(z) - 1) // 2)
    middle = np.partition(sliding_window_view(bridged(z), 2 * reach + 1), reach)[:, reach]
    return np.concatenate([middle[:1].repeat(reach), middle, middle[-1:].repeat(reach)])


def robust_deviation(values: Floats) -> float:
    """From the ninth decile, so that a heavy tail counts and a few outliers do not."""
    sizes = np.sort(np.abs(values[~np.isnan(values)]))
    return float(sizes[int(0.9 * (len(sizes) - 1))]) / 1.645 if len(sizes) else 0.0
