from collections import Counter


def assert_falls_as(results, weights):
    """Pearson's chi-squared test, which fair dice fail once in a thousand runs."""
    counts, total = Counter(results), sum(weights.values())
    assert counts.keys() <= weights.keys()
    expected = {result: len(results) * weight / total for result, weight in weights.items()}
    misfit = sum((counts[result] - count) ** 2 / count for result, count in expected.items())
    freedom = len(weights) - 1
    limit = freedom * (1 - 2 / (9 * freedom) + 3.09 * (2 / (9 * freedom)) ** 0.5) ** 3  # Wilson and Hilferty's formula.
    assert misfit < limit, counts
