"""Child processes end with the product, and their credentials are never printed."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench_toolchains.child import Child
from bench_toolchains.credentials import HIDDEN, credentials_in, hide_credentials

# It starts a child, notes both process ids, and never answers.
HANGING = """
import json, os, subprocess, sys, time
child = subprocess.Popen(["sleep", "120"], start_new_session=sys.argv[2] == "apart")
with open(sys.argv[1] + ".new", "w") as file:
    json.dump([os.getpid(), child.pid], file)
os.rename(sys.argv[1] + ".new", sys.argv[1])
time.sleep(120)
"""
SECRET = "hunter-two"


def hanging(pids, group):
    return shlex.join([sys.executable, "-c", HANGING, str(pids), group])


def once_started(product, pids):
    while not pids.exists():
        assert product.poll() is None
        time.sleep(0.02)
    return [psutil.Process(pid) for pid in json.loads(pids.read_text())]


def survivors(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 5
    while (alive := list(filter(is_alive, processes))) and time.monotonic() < deadline:
        time.sleep(0.02)
    return alive


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize(("command", "option"), [("check", "--toolchain=cmd:"), ("audit", "--server=")])
def test_no_signal_leaves_a_child_behind(command, option, number, tmp_path):
    can_clean_up = number != signal.SIGKILL
    line = hanging(tmp_path / "pids", "apart" if can_clean_up else "together")
    product = subprocess.Popen(
        [sys.executable, "-m", "effector_bench", command, option + line, "--timeout=60"],
        preexec_fn=lambda: can_clean_up and signal.signal(number, signal.SIG_DFL),
    )
    children = once_started(product, tmp_path / "pids")
    product.send_signal(number)
    assert product.wait(20) == (130 if can_clean_up else -number)
    assert survivors(children) == []


def test_a_hang_up_leaves_no_kernel_and_no_staging_folder(tmp_path):
    cell = (
        f"import json, os, time; json.dump([os.getpid()], open('p', 'w')); os.rename('p', {str(tmp_path / 'pids')!r})"
    )
    for name, source in (("overview", f"{cell}; time.sleep(120)"), ("tier_a", "")):
        cells, metadata = [nbformat.v4.new_code_cell(source)], {"language_info": {"name": "python"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), tmp_path / f"{name}.ipynb")
    options = ["--tier", "a", "--category", "validation", "--notebooks", tmp_path, "--out", tmp_path / "out"]
    product = subprocess.Popen(
        [sys.executable, "-m", "effector_bench", "run", *options],
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    kernels = once_started(product, tmp_path / "pids")
    product.send_signal(signal.SIGHUP)
    assert product.wait(60) == 130
    assert survivors(kernels) == [] and list((tmp_path / "out").iterdir()) == []


def test_under_nohup_a_hang_up_is_ignored(tmp_path):
    toolchain = "cmd:" + hanging(tmp_path / "pids", "together")
    product = subprocess.Popen(
        [sys.executable, "-m", "effector_bench", "check", "--toolchain", toolchain, "--timeout=0.7"],
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    )
    once_started(product, tmp_path / "pids")
    product.send_signal(signal.SIGHUP)
    assert product.wait(20) == 2  # it lived to reach its time limit


def test_lines_are_sent_and_read_apart():
    with Child(["cat"], 2**22) as child:
        for line in (b"one", b"  ", b"x" * 2**20):
            child.send(line)
        assert [len(child.read_line(10)) for _ in range(2)] == [3, 2**20]


@pytest.mark.parametrize(
    "line",
    [
        "serve --token {} --port 80",
        "serve --api-key={}",
        "serve --clientSecret '{}",
        "env GITHUB_TOKEN={} serve",
        'sh -c "serve --password {} && true"',
        "proxy --header 'Authorization: Bearer {}'",
        "proxy -H X-Api-Key:{}",
        """serve --config '{{"apiKey": "{}", "size": 1}}'""",
        "serve postgresql://ann:{}@localhost/shop",
        "https://example.com/mcp?tools=list_tables&api_key={}",
        "https://example.com/key/{}/mcp",
        "serve -p {}",
        'sh -c "serve -k {}"',
        "serve --token-value {}",
        "serve --accesskey {}",
        "env API_KEY_2={} serve",
        "serve postgresql://ann:a/{}@localhost/shop",
        "https://example.com/s/{}-9f8e7d6c5b4a/mcp",
    ],
)
def test_a_credential_is_hidden(line):
    shown = hide_credentials(line.format(SECRET))
    assert SECRET not in shown and HIDDEN in shown and shown[:4] == line[:4]


@pytest.mark.parametrize(
    "line",
    [
        "serve --max-tokens 500 --key-file a.pem --no-auth --verbose",
        "docker run -p 8080:80 image -t stdio -p /",
        "http://localhost:4873/@scope/name",
        "npx -y @modelcontextprotocol/server-filesystem@2025.8.21 /srv/files",
        "https://example.com/v1beta1/2025-06-18/mcp?tools=list_tables,execute_sql&read_only=true",
        "https://example.com/mcp?tools=base64encode&model=gpt4turbo",
    ],
)
def test_nothing_else_is_hidden(line):
    assert hide_credentials(line) == line


@given(st.text("abcXYZ019-_.+/=!$ ", min_size=8).filter(lambda text: text.strip() and text[0] != "-"))
def test_any_value_of_a_token_option_is_hidden(secret):
    assert secret not in hide_credentials(shlex.join(["run", "--token", secret, "--port", "80"]))


@pytest.mark.parametrize(("command", "option"), [("check", "--toolchain=cmd:"), ("audit", "--server=")])
@pytest.mark.parametrize(
    "program",
    [
        "no-such-program",
        "'open quote",
        shlex.join([sys.executable, "-c", "import sys; sys.exit(f'bad arguments: {sys.argv[1:]}')"]),
        shlex.join([sys.executable, "-c", "import sys; print(sys.argv[1:])"]),
    ],
    ids=["missing", "quote", "stderr", "stdout"],
)
@pytest.mark.parametrize("flag", ["--token", "-p"])
def test_no_error_repeats_a_token(command, option, program, flag, cli):
    done = cli(command, f"{option}{program} {flag} {SECRET}")
    assert done.returncode == 2 and SECRET not in done.stdout + done.stderr


def test_a_usage_error_repeats_no_token(cli):
    done = cli("check", "--toolchain", "cmd:serve", "--token", SECRET)
    assert done.returncode == 2 and "--token" in done.stderr and SECRET not in done.stderr


@pytest.mark.parametrize("arguments", [("audit", "--mcp-config"), ("check", "--baseline"), ("audit", "--timeout")])
def test_a_url_in_the_wrong_place_is_repeated_without_its_key(arguments, cli):
    done = cli(*arguments, f"https://example.com/mcp?key={SECRET}")
    assert done.returncode == 2 and HIDDEN in done.stderr and SECRET not in done.stderr


def test_a_doubtful_value_is_left_in_tool_lists():
    assert credentials_in("npx -p weather-server serve") == set()


def test_a_toolchains_errors_are_saved_without_its_environment_or_its_folder(cli, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import os\ndef validate(manifest):\n    raise OSError(os.environ['NPM_TOKEN'], os.environ['STORE'], __file__)"
    )
    variables = os.environ | {"NPM_TOKEN": SECRET, "STORE": "redis://:other-word@localhost"}
    done = cli("check", "--toolchain=mine:", "--category=validation", "--format=json", cwd=tmp_path, env=variables)
    assert HIDDEN in done.stdout and "./mine.py" in done.stdout
    assert not any(private in done.stdout + done.stderr for private in (SECRET, "other-word", str(tmp_path)))


def test_a_child_may_clean_up_before_it_is_killed(tmp_path):
    script = "trap 'rm lock; exit' TERM; touch lock; echo ready; sleep 120 & wait"
    with Child(["sh", "-c", script], 2**10, folder=tmp_path) as child:
        assert child.read_line(10) == b"ready" and (tmp_path / "lock").exists()
    assert not (tmp_path / "lock").exists()
