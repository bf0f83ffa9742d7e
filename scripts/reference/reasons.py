"""Writes the Shapley values that tests/unit/models/reasons.test.ts expects, by the shap library's exact explainer.

python scripts/reference/reasons.py > tests/unit/models/reasons-reference.json
"""
import json

import numpy as np
import shap

random = np.random.default_rng(1)
vectors, weights = random.normal(size=(6, 5)).round(3), random.normal(size=6).round(3)
typical, cases = random.normal(size=5).round(3), random.normal(size=(3, 5)).round(3)
GAMMA, BIAS = 0.3, 0.2


def decision(x):
    return np.exp(-GAMMA * ((x[:, None] - vectors) ** 2).sum(axis=2)) @ weights + BIAS


found = shap.explainers.Exact(decision, typical[None])(cases)
arrays = {"vectors": vectors, "weights": weights, "typical": typical, "cases": cases, "reasons": found.values}
print(json.dumps({"gamma": GAMMA, "bias": BIAS, "base": found.base_values[0], **{k: v.tolist() for k, v in arrays.items()}}))
