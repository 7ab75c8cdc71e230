"""Fit the two risks on a folder of outcome datasets, and measure them on tools that they were not fitted on.

    python scripts/fit_risks.py FOLDER --like DATASET

The printed weights go into bench_audit/risks.py. Each dataset has its own intercept, because some are harder
than others; `--like` names the one whose failure rates the risks should be scaled to.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd

from bench_audit.risks import argument_features, confusion_features
from bench_core.tools.facts import read_facts
from effector_bench.outcomes import BASELINES, RISKS, Dataset, bounds, item_frame, load_datasets, spearman

FOLDS = 10
RIDGE = 0.5
FEATURES = r"^x\d"


def feature_rows(dataset: Dataset, task: str) -> Iterator[tuple[float, ...]]:
    facts = {key: read_facts(tool.as_mcp()) for key, tool in dataset.tools.items()}
    for trial in dataset.trials:
        if task == "arguments":
            yield argument_features(facts[trial.gold])
        else:
            yield confusion_features([facts[key] for key in trial.offered])[trial.offered.index(trial.gold)][1]


def tool_frame(datasets: list[Dataset], task: str) -> pd.DataFrame:
    """A row per dataset and gold tool: the means of its failure rate, baselines and features (x0, x1 ...)."""
    frames = [item_frame(each).join(pd.DataFrame(feature_rows(each, task)).add_prefix("x")) for each in datasets]
    tools = pd.concat(frames).dropna(subset=task).groupby(["dataset", "family", "tool"]).mean(numeric_only=True)
    return tools.reset_index().rename(columns={task: "failure"})


def fit(tools: pd.DataFrame) -> "pd.Series[float]":
    """Logistic regression on the failure rates, by Newton's method, with a ridge on the features' weights."""
    features = tools.filter(regex=FEATURES)
    design = features.join(pd.get_dummies(tools.dataset, dtype=float))
    x, y = design.to_numpy(), tools.failure.to_numpy()
    penalty = np.diag(np.where(design.columns.isin(features.columns), RIDGE, 1e-6))
    weights = np.zeros(x.shape[1])
    for _ in range(30):
        rates = 1 / (1 + np.exp(-x @ weights))
        weights += np.linalg.solve(x.T * (rates * (1 - rates)) @ x + penalty, x.T @ (y - rates) - penalty @ weights)
    return pd.Series(weights, design.columns)


def predict(train: pd.DataFrame, test: pd.DataFrame) -> "pd.Series[float]":
    """Log odds less their mean in training, so that the folds' predictions can be ranked together."""
    features = test.filter(regex=FEATURES)
    return (features - train[features.columns].mean()) @ fit(train)[features.columns]


def held_out(tools: pd.DataFrame) -> pd.DataFrame:
    """Predictions without the tool's family, and without its dataset, any copy of that dataset, or their families."""
    folds = tools.family.map(lambda family: crc32(family.encode()) % FOLDS)
    by_family = [predict(tools[folds != fold], test) for fold, test in tools.groupby(folds)]
    by_dataset = []
    for _, test in tools.groupby("dataset"):
        shared = tools.tool.isin(test.tool).groupby(tools.dataset).transform("mean")
        train = tools[(shared < 0.5) & ~tools.family.isin(test.family)]
        by_dataset.append(predict(train, test) if len(train) else pd.Series(np.nan, test.index))
    return tools.assign(familyHeldOut=pd.concat(by_family), datasetHeldOut=pd.concat(by_dataset))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--like", required=True, metavar="DATASET")
    args = parser.parse_args()
    datasets = load_datasets(args.folder)
    if args.like not in [each.name for each in datasets]:
        parser.error(f"--like must be one of {', '.join(each.name for each in datasets)}")
    for task, risk in RISKS.items():
        tools = held_out(tool_frame(datasets, task))
        weights = fit(tools)
        print(f"\n{risk} weights:", tuple(weights[[args.like, *tools.filter(regex=FEATURES)]].round(2).tolist()))
        for name, rows in tools.groupby("dataset"):
            rho, draws = spearman(rows[["familyHeldOut", "datasetHeldOut", *BASELINES]], rows.failure, rows.family)
            best = str(rho[list(BASELINES)].idxmax())
            gains = bounds(draws.sub(draws[best], axis=0)).assign(gain=rho - rho[best]).add_prefix("over best: ")
            print(f"{name}: {len(rows)} tools in {rows.family.nunique()} families")
            print(bounds(draws).assign(rho=rho).join(gains).round(2).to_string())


if __name__ == "__main__":
    main()
