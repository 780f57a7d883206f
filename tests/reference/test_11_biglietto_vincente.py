"""The lottery-ticket controls after three cuts, a level that the lesson skips."""

import numpy as np
import pytest

from lib.data import load_mnist1d
from lib.network import initialize, train
from lib.optimizers import SGD
from lib.pruning import density, find_tickets, fresh_weights, prune, random_mask
from lib.repetitions import repeat

KEEP = np.array([0.5, 0.5, 0.5, 0.5, 0.71])
# Test accuracy in per cent: means of five other draws, each good to about a point.
REFERENCE = {
    "dense": 66.0,
    "ticket": 64.0,
    "fresh weights": 51.0,
    "random mask": 49.2,
    "one shot": 56.7,
}


@pytest.mark.slow
def test_accuracies_with_an_eighth_of_the_hidden_weights():
    X, y, X_test, y_test = load_mnist1d()

    def fit(network, mask):
        options = {"optimizer": SGD(0.1), "steps": 1000, "batch_size": 100}
        return train(network, X, y, mask=mask, rng=np.random.default_rng(0), **options)

    def trial(rng):
        start = initialize([40, 64, 64, 64, 64, 10], rng)
        (_, dense), *_, (mask, ticket) = find_tickets(start, fit, KEEP, 3)
        assert density(mask) == pytest.approx(0.134, abs=0.001)
        fresh = fit(fresh_weights(start, mask, rng), mask)
        shuffled = fit(start, random_mask(mask, rng))
        one_shot = fit(start, prune(dense, KEEP**3))
        networks = dense, ticket, fresh, shuffled, one_shot
        return [100 * np.mean(net.predict(X_test) == y_test) for net in networks]

    means = dict(zip(REFERENCE, np.mean(repeat(trial, 3, 0), axis=0), strict=True))
    assert means == pytest.approx(REFERENCE, abs=4)
    assert means["ticket"] > means["one shot"] > means["fresh weights"]
