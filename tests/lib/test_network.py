"""The network against finite differences, scikit-learn and hand-made cases."""

from copy import deepcopy
from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network import MLPClassifier

from lib.network import Network, gradient, initialize, train, training_path
from lib.optimizers import SGD, Adam

OPTIMIZERS = pytest.mark.parametrize("optimizer", [SGD(0.1), Adam(0.01)], ids=repr)


def parameters(network):
    return [*network.weights, *network.intercepts]


def flat(network):
    return np.concatenate([part.ravel() for part in parameters(network)])


def make_problem(rng, widths=(4, 6, 5, 3), m=30):
    # Non-zero intercepts keep every unit away from the kink of the ReLU.
    intercepts = tuple(rng.normal(0, 0.3, width) for width in widths[1:])
    network = Network(initialize(widths, rng).weights, intercepts)
    return network, rng.normal(size=(m, widths[0])), np.arange(m) % widths[-1]


def settings(**changes):
    rng = np.random.default_rng(1)
    return {"optimizer": SGD(0.1), "steps": 20, "batch_size": 8, "rng": rng} | changes


def test_a_network_worked_by_hand():
    weights = (np.array([[1.0, -1.0]]), np.array([[1.0, 0.0], [0.0, 2.0]]))
    network = Network(weights, (np.array([0.0, 1.0]), np.array([-1.0, -3.0])))
    # The scores are (2, −3) for x = 3, (−1, 3) for x = −2 and (−1, −1) for x = 0.
    assert network.widths == (1, 2, 2)
    assert network.predict([[3], [-2], [0]]).tolist() == [0, 1, 0]
    expected = (np.log(1 + np.exp(-5)) + np.log(1 + np.exp(4))) / 2
    assert network.loss([[3], [-2]], [0, 0]) == pytest.approx(expected)
    with pytest.raises(FrozenInstanceError):
        network.weights = ()


@pytest.mark.parametrize("widths", [(4, 3), (4, 1, 2), (4, 6, 5, 3)], ids=str)
def test_gradient_matches_finite_differences(rng, widths):
    network, X, y = make_problem(rng, widths)
    numerical = []
    for part in parameters(network):
        for index in np.ndindex(part.shape):
            value = part[index]
            part[index] = value + 1e-6
            above = network.loss(X, y)
            part[index] = value - 1e-6
            numerical.append((above - network.loss(X, y)) / 2e-6)
            part[index] = value
    assert_allclose(flat(gradient(network, X, y)), numerical, atol=1e-8)


def test_huge_scores_do_not_overflow():
    network = Network((np.array([[1.0, -1.0]]),), (np.zeros(2),))
    X, y = [[1e4], [1.0e3]], [1, 0]
    assert network.loss(X, y) == pytest.approx(1e4)
    assert_allclose(gradient(network, X, y).weights[0], [[5e3, -5e3]])


@pytest.mark.parametrize(
    ("options", "variances"),
    [({}, [2 / 300, 2 / 100]), ({"scheme": "glorot"}, [2 / 400, 2 / 500])],
    ids=["he", "glorot"],
)
def test_initial_weights_have_the_stated_variance(rng, options, variances):
    network = initialize([300, 100, 400], rng, **options)
    assert network.widths == (300, 100, 400)
    assert_allclose([np.mean(W**2) for W in network.weights], variances, rtol=0.04)
    assert [b.tolist() for b in network.intercepts] == [[0] * 100, [0] * 400]


@pytest.mark.parametrize("solver", ["sgd", "adam"])
def test_training_follows_scikit_learn(rng, solver):
    network, X, y = make_problem(rng)
    theirs = MLPClassifier(
        (6, 5), solver=solver, alpha=0, momentum=0, learning_rate_init=0.01
    ).partial_fit(X, y, classes=[0, 1, 2])
    theirs.coefs_ = [W.copy() for W in network.weights]
    theirs.intercepts_ = [b.copy() for b in network.intercepts]
    del theirs._optimizer
    for done in range(10):
        if solver == "sgd" and done:
            theirs._optimizer.learning_rate = 0.01 * (1 - done / 10)
        theirs.partial_fit(X, y)
    optimizer = Adam(0.01) if solver == "adam" else SGD(0.01, momentum=0)
    ours = train(
        network, X, y, **settings(optimizer=optimizer, steps=10, batch_size=30)
    )
    # scikit-learn adds Adam's epsilon before the bias correction, not after.
    tolerance = 1e-3 if solver == "adam" else 1e-12
    expected = flat(Network(theirs.coefs_, theirs.intercepts_))
    assert_allclose(flat(ours), expected, atol=tolerance)


def test_each_epoch_reads_every_row_once_in_a_new_order(rng):
    # With one-hot rows, a step moves only the weights of the rows in its batch.
    path = training_path(
        initialize([5, 2], rng),
        np.eye(5),
        [0, 1, 0, 1, 0],
        **settings(optimizer=SGD(0.1, momentum=0), steps=range(7), batch_size=2),
    )
    moved = np.diff([network.weights[0][:, 0] for network in path], axis=0) != 0
    twin = np.random.default_rng(1)
    epochs = [np.split(twin.permutation(5), [2, 4]) for _ in range(2)]
    expected = [set(batch) for epoch in epochs for batch in epoch]
    assert [set(np.flatnonzero(step)) for step in moved] == expected


@OPTIMIZERS
def test_training_learns_exclusive_or(rng, optimizer):
    X, y = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 1, 0]
    options = settings(optimizer=optimizer, steps=200)
    assert train(initialize([2, 16, 2], rng), X, y, **options).predict(X).tolist() == y


@OPTIMIZERS
def test_pruned_weights_stay_exactly_zero(rng, optimizer):
    network, X, y = make_problem(rng)
    mask = tuple(rng.random(W.shape) < 0.6 for W in network.weights)
    options = settings(optimizer=optimizer, steps=range(40), mask=mask)
    path = training_path(network, X, y, **options)
    for snapshot in path:
        for W, kept in zip(snapshot.weights, mask, strict=True):
            assert_array_equal(W != 0, kept)
    assert_array_equal(path[0].weights[0], network.weights[0] * mask[0])
    assert_array_equal(path[0].intercepts[0], network.intercepts[0])
    assert (path[-1].intercepts[-1] != network.intercepts[-1]).all()
    assert path[-1].loss(X, y) < path[0].loss(X, y)


def test_train_applies_the_mask_and_a_full_one_changes_nothing(rng):
    network, X, y = make_problem(rng)
    full = tuple(np.ones(W.shape, bool) for W in network.weights)
    dense = train(network, X, y, **settings())
    assert_array_equal(flat(train(network, X, y, **settings(mask=full))), flat(dense))
    empty = train(network, X, y, **settings(mask=tuple(~M for M in full)))
    assert not any(W.any() for W in empty.weights)


def test_the_path_comes_in_the_order_asked_and_ends_where_train_does(rng):
    network, X, y = make_problem(rng)
    last, first, middle = training_path(network, X, y, **settings(steps=[20, 0, 5]))
    assert_array_equal(flat(first), flat(network))
    assert_array_equal(flat(last), flat(train(network, X, y, **settings())))
    assert first.loss(X, y) > middle.loss(X, y) > last.loss(X, y)
    assert_array_equal(flat(train(network, X, y, **settings(steps=0))), flat(network))


def test_rounding_each_step_erases_a_difference_in_the_last_digits(rng):
    network, X, y = make_problem(rng)

    def both(**options):
        tables = X, X * (1 + 1e-13)
        return [flat(train(network, T, y, **settings(**options))) for T in tables]

    exact, rounded = both(), both(decimals=6)
    assert not np.array_equal(*exact)
    assert_array_equal(*rounded)
    assert_allclose(rounded[0], exact[0], atol=1e-4)


def test_arguments_are_left_alone(rng):
    network, X, y = make_problem(rng)
    mask = tuple(W > 0 for W in network.weights)
    arrays = [*parameters(network), X, y, *mask]
    before = deepcopy(arrays)
    train(network, X, y, **settings(mask=mask))
    gradient(network, X, y)
    for array, original in zip(arrays, before, strict=True):
        assert_array_equal(array, original)


def test_divergence_is_reported(rng):
    network, X, y = make_problem(rng)
    with pytest.raises(FloatingPointError, match="learning_rate"):
        train(network, X, y, **settings(optimizer=SGD(1e200)))


@pytest.mark.parametrize(
    ("widths", "scheme", "name"),
    [([3], "he", "widths"), ([3, 0], "he", "widths"), ([3, 2], "lecun", "scheme")],
)
def test_initialize_rejects(rng, widths, scheme, name):
    with pytest.raises(ValueError, match=name):
        initialize(widths, rng, scheme=scheme)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [[1.0]]}, "^X ha 1 colonne"),
        ({"X": [[1.0, np.nan]]}, "^X contiene"),
        ({"y": [0, 1]}, "X ne ha 1, y ne ha 2"),
        ({"y": [[0]]}, "^y deve essere un vettore"),
        ({"y": [3]}, "^y .* da 0 a 2"),
        ({"y": [-1]}, "^y "),
        ({"y": [0.5]}, "^y "),
        ({"steps": -1}, "^steps "),
        ({"batch_size": 0}, "^batch_size "),
        ({"decimals": 0}, "^decimals "),
        ({"mask": ()}, "^mask "),
        ({"mask": (np.ones((3, 2), bool),)}, "^mask "),
        ({"mask": (np.ones((2, 3)),)}, "^mask "),
        ({"network": Network((np.full((2, 3), np.inf),), (np.zeros(3),))}, "^network "),
    ],
)
def test_train_rejects(rng, change, message):
    valid = settings(network=initialize([2, 3], rng), X=[[1.0, 2.0]], y=[2])
    with pytest.raises(ValueError, match=message):
        train(**valid | change)


@pytest.mark.parametrize("steps", [[], [3, -1], [1.5]], ids=str)
def test_training_path_rejects(rng, steps):
    with pytest.raises(ValueError, match="steps deve"):
        training_path(*make_problem(rng), **settings(steps=steps))


def test_predict_rejects_other_columns(rng):
    with pytest.raises(ValueError, match=r"^X ha 3 colonne"):
        initialize([2, 3], rng).predict(np.ones((4, 3)))
