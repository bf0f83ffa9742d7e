"""Scores candidate subsets with each peer on one core, and prints CPU seconds and accuracies as JSON.

The work comes from speed.bench.ts on standard input: a scaled table, its folds and the candidates.
"""
import json
import sys
import time
from functools import partial

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC
from sklearnex.svm import SVC as IntelSVC

work = json.load(sys.stdin)
x = np.array(work["values"]).reshape(-1, len(work["y"])).T
y = np.array(work["y"])
folds = [(np.array(fold["training"]), np.array(fold["heldOut"])) for fold in work["folds"]]


def on_features(model):
    def score(features, cost, gamma):
        part, right = np.ascontiguousarray(x[:, features]), 0
        for training, held_out in folds:
            svm = model(C=cost, gamma=gamma).fit(part[training], y[training])
            right += np.sum(svm.predict(part[held_out]) == y[held_out])
        return right / len(y)

    return score


def on_kernel(features, cost, gamma):
    kernel, right = rbf_kernel(x[:, features], gamma=gamma), 0
    for training, held_out in folds:
        columns = kernel.take(training, axis=1)
        svm = SVC(C=cost, kernel="precomputed").fit(columns[training], y[training])
        right += np.sum(svm.predict(columns[held_out]) == y[held_out])
    return right / len(y)


def measure(score):
    score(**work["candidates"][0])
    start = time.process_time()
    accuracies = [score(**candidate) for candidate in work["candidates"]]
    return {"seconds": (time.process_time() - start) / len(accuracies), "accuracies": accuracies}


peers = {"SVC": on_features(SVC), "precomputed": on_kernel, "intelex": on_features(partial(IntelSVC, n_jobs=1))}
json.dump({name: measure(score) for name, score in peers.items()}, sys.stdout)
