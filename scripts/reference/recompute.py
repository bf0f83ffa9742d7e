"""Recomputes a run's headline figures from its exported predictions alone, and compares them with its JSON.

consilium run FILE --json --save-predictions predictions.csv > result.json
python scripts/reference/recompute.py predictions.csv result.json
"""
import json
import sys

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, recall_score, roc_auc_score

table = pd.read_csv(sys.argv[1], dtype={"truth": str, "predicted": str, "group": str})
result = json.load(open(sys.argv[2]))
classes = result["classes"]
scores = [f"score_{name}" for name in classes]
wanted = classes if result["positive"] is None else [classes[result["positive"]]]
gaps = []


def check(name, ours, reported):
    gaps.append(abs(ours - reported))
    print(f"{name:36} {ours:9.6f} {reported:9.6f}")


def each_repeat(rows):
    """A row for each case and repeat. `model` tells which fitted model scored it."""
    for repeat in range(1, result["design"]["repeats"] + 1):
        own = rows.filter(regex=f"^repeat{repeat}_").rename(columns=lambda name: name.split("_", 1)[1])
        yield own.join(rows.filter(["truth", "group", "resampling_unit"])).assign(model=f"{repeat}." + own.fold.astype(str))


def pairs(rows, name, prefix):
    """How many pairs of the class and another are in the right order, and how many there are."""
    count = (rows.truth == name).sum() * (rows.truth != name).sum()
    return np.array([count and count * roc_auc_score(rows.truth == name, rows[f"{prefix}score_{name}"]), count])


def class_auc(rows, name, prefix):
    """Of the pairs that one model scored. In folds, a pair within one patient does not count."""
    total = sum(pairs(own, name, prefix) for _, own in rows.groupby("model"))
    if rows.model.nunique() > 1:
        total = total - sum(pairs(own, name, prefix) for _, own in rows.groupby(["model", "resampling_unit"]))
    return total[0] / total[1]


def auc(rows, prefix=""):
    return np.mean([class_auc(rows, name, prefix) for name in wanted])


def check_metrics(title, rows, reported):
    predicted = np.array(classes)[rows[scores].to_numpy().argmax(axis=1)]
    figures = {
        "auc": auc(rows),
        "sensitivity": np.mean([recall_score(rows.truth == name, predicted == name) for name in wanted]),
        "specificity": np.mean([recall_score(rows.truth != name, predicted != name) for name in wanted]),
        "accuracy": np.mean(rows.truth == predicted),
        "balancedAccuracy": recall_score(rows.truth, predicted, average="macro"),
    }
    for name, value in figures.items():
        check(f"{title} {name}", value, reported[name]["value"])


def check_part(title, rows, part):
    check_metrics(title, rows, part["metrics"])
    for rival in filter(part.get, ["logistic", "baseline"]):
        check(f"{title} gain on {rival}", auc(rows) - auc(rows, f"{rival}_"), part[rival]["aucGain"]["value"])
    if part["byPatient"]:
        kept = {"truth": "first", "resampling_unit": "first", **dict.fromkeys(scores, "mean")}
        patients = rows.groupby(["model", "group"]).agg(kept).reset_index()
        check_metrics(f"{title} by patient", patients, part["byPatient"]["metrics"])
    if part["calibration"] and len(wanted) == 1:
        outcome, risk = rows.truth == wanted[0], rows[f"probability_{wanted[0]}"]
        figures = {"observed": outcome.mean(), "expected": risk.mean(), "brier": brier_score_loss(outcome, risk)}
        if part["calibration"]["slope"] is not None:
            log_odds = np.log(risk / (1 - risk)).to_frame()
            figures["slope"] = LogisticRegression(C=1e12, tol=1e-10).fit(log_odds, outcome).coef_[0, 0]
        for name, value in figures.items():
            check(f"{title} {name}", value, part["calibration"][name])


folds = pd.concat(each_repeat(table[table.in_cross_validated_figures == "yes"]), ignore_index=True)
check_part("folds", folds, result)
if result["test"]:
    check_part("test", table[table.in_test_set == "yes"].assign(model="final"), result["test"])
print(f"{len(gaps)} figures; the largest difference is {max(gaps):.1e}")
sys.exit(int(max(gaps) > 1e-5))
