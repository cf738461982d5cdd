"""MPI and Dask on two hosts that share a cable and nothing else. `tools/check-cluster` runs this."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
NEAR, FAR = "192.0.2.1", "192.0.2.2"


def ip(*words):
    return subprocess.run(["ip", *words], check=True, capture_output=True, text=True).stdout


def start(host, *command, **options):
    words = [FOLDER / "on-host", host, "exec", shlex.join(map(str, command))]
    return subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options)


def kill_all(host):
    subprocess.run(["kill", "-KILL", *ip("netns", "pids", f"argand-{host}").split()], capture_output=True)


def cut_cable():
    ip("-n", f"argand-{FAR}", "link", "set", "cable", "down")


def bytes_from_far():
    words = start(FAR, "cat", "/sys/class/net/cable/statistics/tx_bytes").communicate()[0]
    return int(words)


@pytest.fixture(autouse=True)
def hosts():
    near, far = names = [f"argand-{host}" for host in (NEAR, FAR)]
    for name in names:
        ip("netns", "add", name)
    ip("-n", near, "link", "add", "cable", "type", "veth", "peer", "name", "cable", "netns", far)
    for name, host in zip(names, (NEAR, FAR), strict=True):
        ip("-n", name, "address", "add", f"{host}/24", "dev", "cable")
        for link in ("lo", "cable"):
            ip("-n", name, "link", "set", link, "up")
    yield
    for name, host in zip(names, (NEAR, FAR), strict=True):
        kill_all(host)
        ip("netns", "delete", name)


def mpirun(*arguments):
    settings = {
        "plm_rsh_agent": FOLDER / "on-host",
        "pml": "ob1",
        "btl": "self,tcp",
        "mpi_yield_when_idle": 1,
    }
    options = [word for setting in settings.items() for word in ("--mca", *setting)]
    options += ["--allow-run-as-root", "--bind-to", "none", "--host", f"{NEAR}:2,{FAR}:2", "-x", "PYTHONPATH"]
    return start(NEAR, "mpirun", *options, "/usr/bin/python3", "-B", "-m", "mpi4py", *arguments)


def test_mpi_transforms_cross_the_cable():
    ranks = mpirun(FOLDER.parent / "python" / "on_ranks.py")
    assert ranks.communicate(timeout=120)[0].split() == ["36"] * 4
    assert bytes_from_far() > 200_000


def running_ranks():
    ranks = mpirun(FOLDER / "endless_ranks.py")
    assert ranks.stdout.readline() == "running\n"
    return ranks


def test_mpi_ends_the_job_when_a_hosts_processes_die():
    ranks = running_ranks()
    kill_all(FAR)
    assert ranks.wait(60) != 0


def test_mpi_waits_when_a_host_falls_silent():
    ranks = running_ranks()
    cut_cable()
    with pytest.raises(subprocess.TimeoutExpired):
        ranks.wait(20)
    ranks.send_signal(signal.SIGINT)


@pytest.mark.parametrize("lose", [lambda: kill_all(FAR), cut_cable], ids=["killed", "silent"])
def test_dask_computes_again_what_a_lost_worker_held(lose, tmp_path):
    patience = {"SCHEDULER__WORKER_TTL": "10s", "COMM__TIMEOUTS__CONNECT": "5s", "COMM__TIMEOUTS__TCP": "11s"}
    options = {
        "env": os.environ | {f"DASK_DISTRIBUTED__{k}": v for k, v in patience.items()},
        "cwd": tmp_path,
    }
    dask = (sys.executable, "-m", "dask")
    start(NEAR, *dask, "scheduler", "--host", NEAR, "--no-dashboard", **options)
    for host in (NEAR, FAR):
        start(
            host, *dask, "worker", f"{NEAR}:8786", "--host", host, "--no-dashboard", "--no-nanny", **options
        )
    client = start(NEAR, sys.executable, FOLDER / "dask_client.py", NEAR, stdin=subprocess.PIPE)
    assert client.stdout.readline() == "2 workers hold the spectrum\n"
    assert bytes_from_far() > 1_000_000
    lose()
    assert client.communicate("\n", timeout=120)[0] == "right, with 1 left\n"
