"""The certificates for HTTPS, judged by OpenSSL in handshakes that are held in memory."""

import ssl
import stat
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from lifelog.apps.review._certificates import made_credentials
from lifelog.apps.review._own_certificate import own_credentials, remember_own_certificate
from phoning import outside_certificate, trusting

from lifelog import InputError


@pytest.fixture
def addresses(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", "8.8.8.8", "10.0.0.7", "192.168.56.1", "192.168.1.20"]
    adapters = lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for ip in own]  # noqa: E731
    monkeypatch.setattr("ifaddr.get_adapters", adapters)
    monkeypatch.setattr("socket.gethostname", lambda: "Kitchen.lan")
    return own


def shake_hands(chain_file, key_file, root, host):
    serving, up, down = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.MemoryBIO(), ssl.MemoryBIO()
    serving.load_cert_chain(chain_file, key_file)
    phone, server = trusting(root).wrap_bio(down, up, server_hostname=host), serving.wrap_bio(up, down, True)
    for side in phone, server:
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    phone.do_handshake()


def test_the_certificate_is_for_the_homes_addresses_and_follows_them_under_one_authority(addresses, monkeypatch):
    folder = Path("certificates")
    first = made_credentials(folder)
    assert first.hosts == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1", "kitchen.local"]
    for host in first.hosts:
        shake_hands(first.chain_file, first.key_file, first.authority, host)
    assert first.certificate.not_valid_after_utc - first.certificate.not_valid_before_utc < timedelta(398)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.glob("*.pem"))] == [0o700, 0o600, 0o600]
    assert made_credentials(folder) == first

    addresses[-1] = "192.168.1.21"
    monkeypatch.setattr("socket.gethostname", lambda: "hall")
    moved = made_credentials(folder)
    assert "hall.local" not in moved.hosts
    shake_hands(moved.chain_file, moved.key_file, first.authority, "192.168.1.21")

    assert made_credentials(folder, datetime.now(UTC) + timedelta(360)) == moved
    renewed = made_credentials(folder, datetime.now(UTC) + timedelta(370))
    assert renewed.certificate.not_valid_after_utc > datetime.now(UTC) + timedelta(700)
    moved.chain_file.write_text("damaged")
    shake_hands(moved.chain_file, made_credentials(folder).key_file, first.authority, "10.0.0.7")


@pytest.mark.parametrize("host", ["bank.example", "8.8.8.8", "2001:db8::1", "printer.local"])
def test_the_stored_key_can_vouch_for_nothing_outside_the_home(host, addresses, tmp_path):
    root = made_credentials(Path("certificates")).authority
    stored = Path("certificates/authority.pem").read_bytes()
    issuer = serialization.load_pem_private_key(stored, None), x509.load_pem_x509_certificate(stored)
    assert issuer[0].public_key() != root.public_key() and stored.count(b"BEGIN PRIVATE KEY") == 1
    outside_certificate(tmp_path, ["192.168.0.9"], issuer)
    shake_hands("own.pem", "own.key", root, "192.168.0.9")
    outside_certificate(tmp_path, [host], issuer)
    with pytest.raises(ssl.SSLCertVerificationError, match="permitted subtree"):
        shake_hands("own.pem", "own.key", root, host)


@pytest.mark.parametrize(
    ("options", "files", "message"),
    [
        ({}, ("none.pem", "own.key"), "none.pem: No such file"),
        ({}, ("own.key", "own.key"), "own.key is not a certificate"),
        ({}, ("own.pem", "own.pem"), "own.pem is not a private key"),
        ({}, ("own.pem", "other/own.key"), "own.key is not the key of"),
        ({"days": -1}, ("own.pem", "own.key"), "own.pem is valid only from"),
        ({"hosts": []}, ("own.pem", "own.key"), "own.pem has no subject alternative name"),
        ({"password": b"tea"}, ("own.pem", "own.key"), "own.key is locked with a password"),
    ],
)
def test_a_users_own_certificate_is_checked_before_it_replaces_the_last(options, files, message, addresses, tmp_path):
    folder, other = tmp_path / "certificates", tmp_path / "other"
    other.mkdir()
    outside_certificate(other, ["*.home.example", "192.168.1.20"])
    remember_own_certificate(folder, other / "own.pem", other / "own.key")
    outside_certificate(tmp_path, **options)
    with pytest.raises(InputError, match=message):
        remember_own_certificate(folder, *map(Path, files))
    assert own_credentials(folder).hosts == ["kitchen.home.example", "192.168.1.20"]
