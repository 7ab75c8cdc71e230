"""What real models did with tools (docs/outcomes.md), beside each number that claims to predict it."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
import pandas as pd
from msgspec import Meta, Struct

from bench_audit.risks import predict_risks
from bench_audit.scoring import score_tools
from bench_audit.search.engines import Rivals, entry_of
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.files import convert, parse_json_lines, read_text
from bench_core.loose import text_of
from bench_core.tools.classic import score_plain
from bench_core.tools.dimensions import DIMENSIONS
from bench_core.tools.facts import read_facts

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, le=10**12)]

MIN_CALLS = 5  # an item with fewer usable calls is too noisy to count
RESAMPLES = 1000
RISKS = {"selection": "confusionRisk", "arguments": "argumentRisk"}
BASELINES = ("descriptionLength", "schemaLength", "wordOverlap")
REQUEST_PREDICTOR = "hasRival"  # 1 or 0 for an item; for a tool, the share of its requests that have a rival
CALL_COUNTS = ("choices", "wrongChoices", "wrongCalls", "toNamed", "toNearestByWords", "byChance")
SCORES = tuple(f"{rubric}.{key}" for rubric in ("blind", "classic") for key in (*DIMENSIONS, "overall"))
PREDICTORS = (*RISKS.values(), REQUEST_PREDICTOR, *BASELINES, *SCORES)


class Tool(Struct, rename="camel"):
    id: str
    name: str
    input_schema: Any
    description: str | None = None
    output_schema: Any = None
    annotations: Any = None
    meta: Any = msgspec.field(name="_meta", default=None)
    group: str | None = None

    def as_mcp(self) -> Json:
        tool: Json = msgspec.to_builtins(self)
        return tool | {"description": self.description or ""}

    def family(self) -> str:
        """Its group, or else its name up to a dot or a number: `math.gcd` is in `math`, `Hotels_2_Book` in `hotels`."""
        return self.group or re.split(r"\.|_\d", self.name)[0].lower()


class Gold(Struct):
    tool: str


class Calls(Struct):
    n: Count
    ok: Count = 0
    wrong_tool: Count = 0
    bad_args: Count = 0
    wrong_count: Count = 0
    no_call: Count = 0
    confused_with: dict[str, Count] = {}

    def __post_init__(self) -> None:
        if self.ok + self.wrong_tool + self.bad_args + self.wrong_count + self.no_call != self.n:
            raise ValueError("ok, wrong_tool, bad_args, wrong_count and no_call must add up to n")


class Item(Struct):
    id: str
    gold: list[Gold]
    candidates: list[str] | None = None
    llm: Calls | None = None
    query: Any = None


class Trial(Struct):
    """An item with one right call and results, and the ids of the tools on offer."""

    id: str
    gold: str
    offered: tuple[str, ...]
    calls: Calls
    query: str  # empty if the dataset has none

    def failure_rates(self) -> dict[str, float]:
        calls = self.calls
        chose, filled = calls.n - calls.no_call, calls.ok + calls.bad_args
        return {
            "selection": calls.wrong_tool / chose if chose >= MIN_CALLS and len(self.offered) > 1 else np.nan,
            "arguments": calls.bad_args / filled if filled >= MIN_CALLS else np.nan,
        }


class Dataset(Struct):
    name: str
    tools: dict[str, Tool]
    trials: list[Trial]


def load_datasets(folder: Path) -> list[Dataset]:
    """One dataset's folder, or a folder of them."""
    if not folder.is_dir():
        raise BenchError(f"{folder}: not a folder")
    for candidates in [folder], sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
        if found := [path for path in candidates if (path / "tools.jsonl").exists() or (path / "items.jsonl").exists()]:
            return [_load(path) for path in found]
    raise BenchError(f"{folder}: no tools.jsonl and items.jsonl, here or one folder down")


def _load(folder: Path) -> Dataset:
    tools: dict[str, Tool] = {}
    for place, tool in _lines(folder / "tools.jsonl", Tool):
        if tools.setdefault(tool.id, tool) != tool:
            raise BenchError(f"{place}: another tool has the id {tool.id!r}")
    catalogue, trials = tuple(tools), []
    for place, item in _lines(folder / "items.jsonl", Item):
        right = [gold.tool for gold in item.gold]
        if unknown := [key for key in (*right, *(item.candidates or ())) if key not in tools]:
            raise BenchError(f"{place}: tools.jsonl has no tool with the id {unknown[0]!r}")
        if len(right) == 1 and item.llm:
            offered = catalogue if item.candidates is None else tuple(dict.fromkeys(item.candidates))
            if right[0] not in offered:
                raise BenchError(f"{place}: the gold tool {right[0]!r} is not among the candidates")
            trials.append(Trial(item.id, right[0], offered, item.llm, text_of(item.query)))
    if not trials:
        raise BenchError(f"{folder / 'items.jsonl'}: no item has both one gold call and `llm` results")
    return Dataset(folder.resolve().name, tools, trials)


def _lines(path: Path, kind: type[T]) -> Iterator[tuple[str, T]]:
    for number, value in parse_json_lines(read_text(path), str(path)):
        place = f"{path}: line {number}"
        yield place, convert(value, kind, place)


def item_frame(dataset: Dataset) -> pd.DataFrame:
    """A row per trial: its failure rates, every predictor of its gold tool, and where its wrong calls went."""
    tools = {key: tool.as_mcp() for key, tool in dataset.tools.items()}
    facts = {key: read_facts(tool) for key, tool in tools.items()}
    words = {key: _plain_words(f"{tool['name']} {tool['description']}") for key, tool in tools.items()}

    @cache
    def assess(offered: tuple[str, ...]) -> dict[str, Any]:
        scores = score_tools([tools[key] for key in offered])
        risks = predict_risks([facts[key] for key in offered])
        return dict(zip(offered, zip(scores, risks, strict=True), strict=True))

    @cache
    def nearest_by_words(gold: str, offered: tuple[str, ...]) -> tuple[float, str]:
        mine, others = words[gold], [key for key in offered if key != gold]
        return max(((len(mine & words[key]) / (len(mine | words[key]) or 1), key) for key in others), default=(0, ""))

    @cache
    def rivals_among(offered: tuple[str, ...]) -> Rivals:
        return Rivals([entry_of(tools[key]) for key in offered])

    def has_rival(trial: Trial) -> float:
        if not trial.query or len(trial.offered) < 2:
            return np.nan
        return float(rivals_among(trial.offered).rival(trial.query, trial.offered.index(trial.gold)) is not None)

    rows = []
    for trial in dataset.trials:
        tool, (blind, risk) = tools[trial.gold], assess(trial.offered)[trial.gold]
        overlap, nearest = nearest_by_words(trial.gold, trial.offered)
        scores = {"blind": blind.scores, "classic": score_plain(tool)}
        wrong = {key: n for key, n in trial.calls.confused_with.items() if key != trial.gold and key in trial.offered}
        rows.append(
            {
                "dataset": dataset.name,
                "item": trial.id,
                "tool": trial.gold,
                "family": dataset.tools[trial.gold].family(),
                **trial.failure_rates(),
                "confusionRisk": risk.confusion_risk,
                "argumentRisk": risk.argument_risk,
                REQUEST_PREDICTOR: has_rival(trial),
                "wordOverlap": overlap,
                "descriptionLength": len(tool["description"]),
                "schemaLength": len(msgspec.json.encode(tool["inputSchema"])),
                **{f"{rubric}.{key}": scores[rubric][key] for rubric in scores for key in (*DIMENSIONS, "overall")},
                "choices": trial.calls.n - trial.calls.no_call,
                "wrongChoices": trial.calls.wrong_tool,
                "wrongCalls": sum(wrong.values()),
                "toNamed": sum(count for key, count in wrong.items() if tools[key]["name"] == risk.confusable_with),
                "toNearestByWords": wrong.get(nearest, 0),
                "byChance": sum(wrong.values()) / max(1, len(trial.offered) - 1),
            }
        )
    return pd.DataFrame(rows).astype(dict.fromkeys(PREDICTORS, float))


def read_items(folder: str) -> pd.DataFrame:
    """The item frames of every dataset in a folder; no rows if no folder is named."""
    if not folder:
        numbers = dict.fromkeys((*RISKS, *PREDICTORS, *CALL_COUNTS), float)
        return pd.DataFrame(columns=["dataset", "item", "tool", "family", *numbers]).astype(numbers)
    return pd.concat(map(item_frame, load_datasets(Path(folder).expanduser())), ignore_index=True)


def _plain_words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def resample_weights(families: "pd.Series[str]") -> Iterator[np.ndarray]:
    """How often each row is drawn in each seeded resample. A family is drawn whole: its tools are not independent."""
    codes, names = pd.factorize(families, sort=True)
    random = np.random.default_rng(0)
    for _ in range(RESAMPLES // 100):
        yield random.multinomial(len(names), np.full(len(names), 1 / len(names)), 100)[:, codes]


def spearman(
    predictors: pd.DataFrame, outcome: "pd.Series[float]", families: "pd.Series[str]"
) -> tuple["pd.Series[float]", pd.DataFrame]:
    """Each predictor's rank correlation with the outcome, and the same in every resample. NaN if either is constant."""

    def under(weights: np.ndarray) -> pd.DataFrame:
        found = {}
        for name, values in predictors.items():
            present = weights * values.notna().to_numpy()
            x, y = _centred_ranks(values.to_numpy(), present), _centred_ranks(outcome.to_numpy(), present)
            with np.errstate(invalid="ignore"):
                found[name] = (present * x * y).sum(1) / np.sqrt((present * x * x).sum(1) * (present * y * y).sum(1))
        return pd.DataFrame(found)

    draws = pd.concat(map(under, resample_weights(families)), ignore_index=True)
    rho = under(np.ones((1, len(outcome)))).iloc[0]
    # A resample without the few tools that differ shows no correlation. Dropping it would narrow the interval.
    return rho, draws.fillna(rho * 0)


def _centred_ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Mid-ranks less their mean, as if each value stood as often as a row of weights says."""
    _, codes, sizes = np.unique(values, return_inverse=True, return_counts=True)
    tied = np.add.reduceat(weights[:, np.argsort(codes)], sizes.cumsum() - sizes, axis=1)
    ranks: np.ndarray = tied.cumsum(1) - tied / 2 - tied.sum(1, keepdims=True) / 2
    return ranks[:, codes]


def share_of_calls(counts: pd.DataFrame, total: "pd.Series[int]", families: "pd.Series[str]") -> pd.DataFrame:
    """Each column's share of the total, in every resample."""
    with np.errstate(invalid="ignore"):
        shares = [each @ counts.to_numpy() / (each @ total.to_numpy())[:, None] for each in resample_weights(families)]
    return pd.DataFrame(np.concatenate(shares), columns=counts.columns)


def rival_rates(items: pd.DataFrame) -> pd.DataFrame:
    """How often models chose a wrong tool where the request has a rival, and where it has none.

    A row per dataset and, where there are several, a last one named `all`.
    """
    counted = items.dropna(subset=["selection", REQUEST_PREDICTOR])
    groups = list(counted.groupby("dataset"))
    if len(groups) > 1:
        groups.append(("all", counted))
    columns = ["dataset", "requests", "rivalled", "wrongWithRival", "wrongWithout", "ratio", "low", "high"]
    return pd.DataFrame([{"dataset": name, **_rival_row(rows)} for name, rows in groups], columns=columns)


def _rival_row(items: pd.DataFrame) -> dict[str, float]:
    has_rival = items[REQUEST_PREDICTOR].to_numpy()

    def wrong_share(weights: np.ndarray) -> np.ndarray:
        return np.asarray(weights @ items.wrongChoices.to_numpy() / (weights @ items.choices.to_numpy()))

    with np.errstate(invalid="ignore", divide="ignore"):
        with_rival, without = wrong_share(has_rival), wrong_share(1 - has_rival)
        resamples = np.concatenate(list(resample_weights(items.family)))
        ratios = wrong_share(resamples * has_rival) / wrong_share(resamples * (1 - has_rival))
        low, high = pd.Series(ratios).quantile([0.025, 0.975])
        estimates = {"ratio": with_rival / without, "low": low, "high": high}
    return {
        "requests": len(items),
        "rivalled": int(has_rival.sum()),
        "wrongWithRival": float(with_rival),
        "wrongWithout": float(without),
        **{key: float(value) if np.isfinite(value) else np.nan for key, value in estimates.items()},
    }


def bounds(draws: pd.DataFrame) -> pd.DataFrame:
    """The 95% percentile interval of each column."""
    return pd.DataFrame({"low": draws.quantile(0.025), "high": draws.quantile(0.975)})
