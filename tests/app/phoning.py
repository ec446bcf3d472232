"""The real app with painted models, and a phone's side of its second port. Everything connects to 127.0.0.1 alone."""

import hashlib
import io
import os
import socket
import ssl
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import zxingcpp
from browsing import press
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding
from PIL import Image
from playwright.sync_api import expect

CHUNK = 4 << 20
_PAINTED_APP = """
import pytest, staging
from lifelog.cli._main import main
staging.use_painted_models(patch := pytest.MonkeyPatch())
patch.setattr("lifelog.diary._store.disk_space.free_bytes", lambda _: 20 * 10**9)
main()
"""


@contextmanager
def painted_app(library, *options, port=0, **environment):
    """Gives its first port, and its process."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-c", _PAINTED_APP, "review", "--no-browser", "--library", library, "--port", str(port)]
    paths = filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "TZ": "UTC"} | environment
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True, env=environment) as app:
        try:
            assert app.stdout.readline() == f"The app is at http://localhost:{port}\n"
            yield port, app
        finally:
            app.kill()


def choose_second_port(library):
    """Has a library's app use a free one, so that tests which run at the same time never meet."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (library / "certificates").mkdir(0o700, exist_ok=True)
    (library / "certificates" / "port").write_text(str(port))
    return port


def is_listening(port):
    return any(line.split()[1].endswith(f":{port:04X}") for line in _sockets() if " 0A " in line)


def _sockets():
    return Path("/proc/net/tcp").read_text().splitlines()[1:]


def scan_code(page, use):
    """Has the Add photos page show a code, and reads it from a screenshot."""
    page.get_by_text(use, exact=True).click()
    press(page, "Pair a phone")
    expect(page.get_by_alt_text("A QR code")).to_be_in_viewport(ratio=0.99)
    [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.get_by_alt_text("A QR code").screenshot())))
    return urlsplit(found.text)


def root_of(library):
    return x509.load_pem_x509_certificates((library / "certificates" / "authority.pem").read_bytes())[-1]


def outside_certificate(folder, hosts=("diary.example", "127.0.0.1"), issuer=None, days=30, password=None):
    """Writes own.pem and own.key. It signs itself, unless `issuer` is a key and its certificate."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=A test")
    signer, above = issuer or (key, None)
    names = [x509.IPAddress(ip_address(host)) if host[0].isdigit() else x509.DNSName(host) for host in hosts]
    end = datetime.now(UTC) + timedelta(days)
    builder = x509.CertificateBuilder(
        above.subject if above else name, name, key.public_key(), 1, end - timedelta(60), end
    )
    builder = builder.add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), False)
    builder = builder.add_extension(x509.SubjectAlternativeName(names), False) if names else builder
    certificate = builder.sign(signer, hashes.SHA256())
    lock = serialization.BestAvailableEncryption(password) if password else serialization.NoEncryption()
    (folder / "own.pem").write_bytes(b"".join(own.public_bytes(Encoding.PEM) for own in (certificate, above) if own))
    (folder / "own.key").write_bytes(key.private_bytes(Encoding.PEM, serialization.PrivateFormat.PKCS8, lock))
    return certificate


def trusting(root):
    context = ssl.create_default_context(cadata=root.public_bytes(Encoding.PEM).decode())
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return context


def client(port, root):
    """It accepts only a certificate that this root vouches for."""
    return httpx2.Client(base_url=f"https://127.0.0.1:{port}", verify=trusting(root), trust_env=False, timeout=30)


def checksum(content):
    each = (hashlib.sha256(content[at : at + CHUNK]).digest() for at in range(0, len(content), CHUNK))
    return hashlib.sha256(b"".join(each)).hexdigest()


class Relay:
    """Stands for the Wi-Fi between a phone and a port. It goes dead once `allowed` bytes have gone up."""

    def __init__(self, target):
        self._target, self._server = target, socket.create_server(("127.0.0.1", 0))
        self.port, self.carried, self.allowed = self._server.getsockname()[1], 0, float("inf")
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._server.accept()
                threading.Thread(target=self._connect, args=[near], daemon=True).start()

    def _connect(self, near):
        with near, suppress(OSError), socket.create_connection(("127.0.0.1", self._target)) as far:
            threading.Thread(target=self._carry, args=[far, near, False], daemon=True).start()
            self._carry(near, far, True)

    def _carry(self, source, sink, is_up):
        with suppress(OSError):
            while (block := source.recv(1 << 16)) and self.carried < self.allowed:
                self.carried += len(block) * is_up
                sink.sendall(block)
        for end in source, sink:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
