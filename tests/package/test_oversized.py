"""Input that would fill the memory, or never end, given to a process whose memory is capped."""

import gzip
import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from staging import paint

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

# One process runs them all, since it spends longer on loading torch than on every refusal together.
CAPPED = """
import contextlib, io, json, resource, sys
from lifelog.cli._main import main

resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
outcomes = {}
for name, arguments in json.loads(sys.argv[1]).items():
    sys.argv, said = ["lifelog", *arguments], io.TextIOWrapper(io.BytesIO(), write_through=True)
    with contextlib.redirect_stderr(said), contextlib.redirect_stdout(said):
        try:
            main()
        except SystemExit as stopped:
            outcomes[name] = stopped.code, said.buffer.getvalue().decode()
print(json.dumps(outcomes))
"""


def claim_size(path, side):
    """A small photo whose header says otherwise."""
    content = bytearray(paint(path, taken="2024-03-01 12:00:00").read_bytes())
    if path.suffix == ".png":
        content[16:24] = struct.pack(">II", side, side)
        content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    else:
        at = content.index(b"\xff\xc0") + 5
        content[at : at + 4] = struct.pack(">HH", side, side)
    path.write_bytes(content)


def test_each_is_refused_by_name(translator, phrases):
    claim_size(Path("bombs/bomb.png"), 12_000)
    claim_size(Path("bombs/bomb.jpg"), 65_000)
    Path("loop").mkdir()
    Path("loop/again").symlink_to(".")
    Path("loop/self.jpg").symlink_to("self.jpg")
    Path("short.txt").write_text("a\n")
    Path("line.txt").write_text("word " * 2_000_000)
    Path("bomb.txt.gz").write_bytes(gzip.compress(b"a" * (1 << 24)) * 512)
    with Path("huge.txt").open("wb") as sparse:
        sparse.truncate(1 << 34)
    for name in "deep.json", "deep.jsonl", "deep.yaml":
        Path(name).write_text("[" * 200_000)
    aliases = (f"a{level}: &a{level} [{f'*a{level - 1}, ' * 9}]" for level in range(1, 12))
    Path("laughs.yaml").write_text("\n".join(["a0: &a0 ha", *aliases]))
    Path("circle.yaml").write_text("extends: circle.yaml")
    training = f"--data {phrases} --out out"
    cases = {
        "diary bombs --library one": ["bomb.png", "bomb.jpg", "pixels"],
        "diary loop --library two": ["self.jpg"],
        f"translate --model {translator}": ["Line 1", "100,000"],
        "evaluate line.txt short.txt": ["line.txt", "limit"],
        "evaluate bomb.txt.gz short.txt": ["bomb.txt.gz", "limit"],
        "evaluate huge.txt short.txt": ["huge.txt", "limit"],
        "evaluate /dev/zero short.txt": ["/dev/zero"],
        "evaluate deep.json short.txt": ["deep.json", "not valid JSON"],
        "evaluate deep.jsonl short.txt": ["deep.jsonl", "not valid JSON"],
        f"train deep.yaml {training}": ["deep.yaml", "not valid YAML"],
        f"train laughs.yaml {training}": ["laughs.yaml", "aliases"],
        f"train circle.yaml {training}": ["circle.yaml", "extends itself"],
        f"train eutrans-rnn {training} model.decoder_size=1000000": ["size"],
    }
    commands = json.dumps({command: command.split() for command in cases})
    ran = subprocess.run(
        [sys.executable, "-c", CAPPED, commands], input="word " * 2_000_000, capture_output=True, text=True, timeout=300
    )
    assert ran.returncode == 0, ran.stderr
    outcomes = json.loads(ran.stdout)
    wrong = {
        command: (code, said)
        for command, (code, said) in outcomes.items()
        if code != 2 or not all(word in said for word in cases[command])
    }
    assert outcomes.keys() == cases.keys() and not wrong
