"""Writes LIBSVM's decision values on the sample tables, through scikit-learn's SVC.

Run from the project's root: python3 scripts/reference/libsvm-decisions.py
Each table is standardised whole. Every fourth row is held out, and every third row's value is kept.
"""
import csv
import itertools

import numpy as np
from sklearn.preprocessing import scale
from sklearn.svm import SVC

TABLES = ["wisconsin-683", "wdbc", "sonar", "ionosphere"]
SETTINGS = [
    *itertools.product([0.1, 1, 10, 100], [0.003, 0.03, 0.3], ["none"]),
    (1, 0.03, "balanced"),
    (1000, 0.1, "balanced"),
]

with open("tests/unit/svm/libsvm-decisions.csv", "w", newline="") as target:
    writer = csv.writer(target, lineterminator="\n")
    for table in TABLES:
        cells = np.loadtxt(f"resources/samples/{table}.csv", delimiter=",", skiprows=1, dtype=str)
        x, y = scale(cells[:, :-1].astype(float)), cells[:, -1]
        trains = np.arange(len(y)) % 4 != 0
        for cost, gamma, weights in SETTINGS:
            svm = SVC(C=cost, gamma=gamma, class_weight=None if weights == "none" else weights, tol=1e-6)
            decisions = svm.fit(x[trains], y[trains]).decision_function(x[::3])
            writer.writerow([table, cost, gamma, weights, *np.round(decisions, 4)])
