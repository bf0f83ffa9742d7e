"""Writes scikit-learn's metrics and curves for seeded scores with many ties.

Usage: python3 scripts/reference/metrics.py > tests/unit/evaluation/metrics-reference.json
"""
import json

import numpy as np
import sklearn
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve

random = np.random.default_rng(1)


def two_classes():
    truth = (random.random(120) < 0.35).astype(int)
    score = np.round(random.normal(1.6 * truth - 0.8), 1)
    predicted = (score > 0).astype(int)
    probability = 1 / (1 + np.exp(-2 * score))
    false_rate, true_rate, _ = metrics.roc_curve(truth, score, drop_intermediate=False)
    precision, recall, _ = metrics.precision_recall_curve(truth, score)
    observed, expected = calibration_curve(truth, probability, n_bins=10)
    wilson = binomtest(int(np.sum(truth == predicted)), len(truth)).proportion_ci(method="wilson")

    def net_benefit(threshold):
        _, alarms, _, hits = metrics.confusion_matrix(truth, probability >= threshold).ravel()
        return (hits - alarms * threshold / (1 - threshold)) / len(truth)

    return {
        "truth": truth,
        "scores": np.column_stack([-score, score]),
        "probability": probability,
        "metrics": {
            "accuracy": metrics.accuracy_score(truth, predicted),
            "balancedAccuracy": metrics.balanced_accuracy_score(truth, predicted),
            "auc": metrics.roc_auc_score(truth, score),
            "sensitivity": metrics.recall_score(truth, predicted),
            "specificity": metrics.recall_score(truth, predicted, pos_label=0),
            "ppv": metrics.precision_score(truth, predicted),
            "npv": metrics.precision_score(truth, predicted, pos_label=0),
        },
        "confusion": metrics.confusion_matrix(truth, predicted),
        "accuracyInterval": [wilson.low, wilson.high],
        "roc": np.column_stack([false_rate, true_rate]),
        "precisionRecall": np.column_stack([recall, precision])[::-1],
        "averagePrecision": metrics.average_precision_score(truth, score),
        "calibration": np.column_stack([expected, observed]),
        "brier": metrics.brier_score_loss(truth, probability),
        "decision": [[threshold, net_benefit(threshold)] for threshold in (0.1, 0.3, 0.5, 0.8)],
    }


def three_classes():
    truth = random.choice(3, 60, p=[0.5, 0.3, 0.2])
    scores = np.round(random.normal(1.5 * np.eye(3)[truth]), 1)
    predicted = scores.argmax(axis=1)
    tables = metrics.multilabel_confusion_matrix(truth, predicted)
    return {
        "truth": truth,
        "scores": scores,
        "metrics": {
            "accuracy": metrics.accuracy_score(truth, predicted),
            "balancedAccuracy": metrics.balanced_accuracy_score(truth, predicted),
            "auc": metrics.roc_auc_score(np.eye(3)[truth], scores, average="macro"),
            "sensitivity": metrics.recall_score(truth, predicted, average="macro"),
            "specificity": np.mean(tables[:, 0, 0] / tables[:, 0, :].sum(axis=1)),
            "ppv": metrics.precision_score(truth, predicted, average="macro"),
            "npv": np.mean(tables[:, 0, 0] / tables[:, :, 0].sum(axis=1)),
        },
        "confusion": metrics.confusion_matrix(truth, predicted),
        "classPpv": metrics.precision_score(truth, predicted, average=None),
    }


reference = {"scikitLearn": sklearn.__version__, "two": two_classes(), "three": three_classes()}
print(json.dumps(reference, default=lambda value: value.tolist()))
