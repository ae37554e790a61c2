from collections import Counter


def assert_falls_as(results, weights):
    """Each count is within four standard deviations of its exact share."""
    counts, total = Counter(results), sum(weights.values())
    assert counts.keys() <= weights.keys()
    for result, weight in weights.items():
        share = weight / total
        assert abs(counts[result] - len(results) * share) <= 4 * (len(results) * share * (1 - share)) ** 0.5, result
