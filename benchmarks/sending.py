"""Measures how fast the app receives a file over HTTPS on loopback, and how its memory grows with the file (Linux).

python benchmarks/sending.py [MEGABYTES ...]
"""

import hashlib
import os
import re
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx2

from lifelog.diary._app_diary import AppDiary
from lifelog.diary._devices_diary import CHUNK_BYTES, Use

_SECONDS_TO_WARM_UP = 30


def resident_megabytes(process: subprocess.Popen) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) / 1000


def send(phone: httpx2.Client, app: subprocess.Popen, megabytes: int) -> None:
    chunk, chunks = os.urandom(CHUNK_BYTES), max(round(megabytes * 10**6 / CHUNK_BYTES), 1)
    checksum = hashlib.sha256(hashlib.sha256(chunk).digest() * chunks).hexdigest()
    file = {"name": "long.mp4", "size": chunks * CHUNK_BYTES, "checksum": checksum}
    before = most = resident_megabytes(app)
    start = time.perf_counter()
    for number in range(chunks):
        answer = phone.post("/_send/chunk", params=file | {"offset": number * CHUNK_BYTES}, content=chunk)
        most = max(most, resident_megabytes(app))
    speed = chunks * CHUNK_BYTES / 1e6 / (time.perf_counter() - start)
    assert answer.json()["hasArrived"]
    print(f"{megabytes:>6,} MB: {speed:.0f} MB/s; the app's memory went from {before:.0f} MB to at most {most:.0f} MB")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def main(sizes: list[int]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        diary, second_port = AppDiary(Path(scratch, "library")), free_port()
        key, certificates = diary.pair_device("A phone", Use.SENDING), diary.folder / "certificates"
        cookie = f"__Host-lifelog-wearer-{hashlib.sha256(diary.identity().encode()).hexdigest()[:8]}"
        certificates.mkdir()
        (certificates / "port").write_text(str(second_port))
        command = [sys.executable, "-m", "lifelog", "review", "--no-browser", "--library", diary.folder]
        with subprocess.Popen([*command, "--port", str(free_port())], stdout=subprocess.PIPE) as app:
            try:
                app.stdout.readline()
                time.sleep(_SECONDS_TO_WARM_UP)
                trust = ssl.create_default_context(cafile=certificates / "authority.pem")
                url = f"https://127.0.0.1:{second_port}"
                with httpx2.Client(base_url=url, verify=trust, cookies={cookie: key}, timeout=300) as phone:
                    for megabytes in sizes:
                        send(phone, app, megabytes)
            finally:
                app.kill()


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [100, 2000])
