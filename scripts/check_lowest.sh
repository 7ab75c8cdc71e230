#!/usr/bin/env bash
# Installs the lowest version of each dependency that pyproject.toml allows, and runs every command on them.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

uv="$checkout/.venv/bin/uv"
"$uv" venv --quiet --python "$checkout/.venv/bin/python" venv
"$uv" pip install --quiet --python venv --resolution lowest-direct --requirements "$checkout/pyproject.toml"
"$uv" pip install --quiet --python venv --no-deps "$checkout"
export PATH="$scratch/venv/bin:$PATH"

effector-bench init copy
effector-bench run --out reports >/dev/null
effector-bench check --baseline "$checkout/reports/published" >/dev/null
effector-bench compare reports "$checkout/reports/published" --format html --out changes
effector-bench audit copy/examples/hotel.json --requests copy/examples/hotel-requests.yaml --format html --out audit
effector-bench audit --server "python $checkout/tests/advice/after.py" --fail-under 100 --save-snapshot tools.json >/dev/null
effector-bench compare tools.json tools.json --format html --out changes
papermill copy/notebooks/tier_a.ipynb out.ipynb -p category security --no-progress-bar
echo "Every command runs on the lowest declared versions."
