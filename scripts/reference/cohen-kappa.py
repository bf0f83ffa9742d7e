"""Prints the reference values of tests/unit/labelling/kappa.test.ts. Needs scikit-learn."""
import numpy as np
from sklearn.metrics import cohen_kappa_score

TABLES = [[[20, 5], [10, 15]], [[30, 2, 1], [4, 12, 6], [0, 3, 9]], [[1, 9], [8, 2]], [[7, 0, 2], [0, 0, 0], [1, 3, 5]]]


def kappa(weights):
    first, second = np.indices(weights.shape).reshape(2, -1)
    return cohen_kappa_score(first, second, sample_weight=weights.ravel())


for table in TABLES:
    counts = np.array(table, float)
    # The delta method, by finite differences of scikit-learn's kappa: no formula for the variance is shared.
    steps = 1e-4 * np.eye(counts.size).reshape(-1, *counts.shape)
    slopes = np.array([(kappa(counts + step) - kappa(counts - step)) / 2e-4 for step in steps])
    print(f"[{table}, {kappa(counts):.12f}, {np.sqrt(counts.ravel() @ slopes**2):.9f}],")
