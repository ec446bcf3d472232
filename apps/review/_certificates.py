"""Makes the app's certificate, from an authority of its own that can vouch for no site on the internet."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from filelock import FileLock

from feature_extraction._atomic import replacing

from ._addresses import HOME_NETWORKS, home_addresses, local_names

_AUTHORITY_LIFE = timedelta(days=20 * 365)
_LIFE = timedelta(days=397)  # Apple allows 398 days to public authorities, and 825 to others.
_RENEWED_BEFORE = timedelta(days=30)
_BACKDATED = timedelta(days=1)  # A phone's clock may be behind.
_Key = ec.EllipticCurvePrivateKey


@dataclass(frozen=True)
class Credentials:
    """What the app shows over HTTPS. Two are equal when a listener with one need not be reopened with the other."""

    chain_file: Path
    key_file: Path
    certificate: x509.Certificate
    hosts: list[str] = field(compare=False)  # Those that a phone can use, the likeliest first.
    authority: x509.Certificate | None = None  # The one for phones to trust. A user's own certificate needs none.

    @property
    def fingerprint(self) -> str:
        return (self.authority or self.certificate).fingerprint(hashes.SHA256()).hex(" ").upper()


@dataclass(frozen=True)
class _Signer:
    name: x509.Name
    key: _Key


def made_credentials(folder: Path, now: datetime | None = None) -> Credentials:
    """Gives the stored certificate, after making another if it is running out or lacks one of today's addresses."""
    now, path = now or datetime.now(UTC), folder / "server.pem"
    folder.mkdir(0o700, exist_ok=True)
    with FileLock(folder / "lock"):
        key, (issuer, root) = _authority(folder / "authority.pem", now)
        # A renamed computer goes by its address alone, since a new authority would have to be trusted again.
        allowed = root.extensions.get_extension_for_class(x509.NameConstraints).value.permitted_subtrees or []
        addresses, names = home_addresses(), [name for name in local_names() if x509.DNSName(name) in allowed]
        subjects = [
            *(x509.IPAddress(IPv4Address(address)) for address in [*addresses, "127.0.0.1"]),
            *map(x509.DNSName, [*names, "localhost"]),
        ]
        stored = _read(path)
        if not (stored and stored[1][1] == issuer and _will_do(stored[1][0], subjects, now)):
            own = _new_signer("Lifelog on this computer")
            purpose = x509.SubjectAlternativeName(subjects)
            stored = own.key, [_sign(own, _Signer(issuer.subject, key), now, _LIFE, purpose), issuer]
            _write(path, *stored)
    return Credentials(path, path, stored[1][0], [*addresses, *names], root)


def _authority(path: Path, now: datetime) -> tuple[_Key, list[x509.Certificate]]:
    """Gives the issuer's key, and the certificates of the issuer and the root.

    Some systems ignore the limits in a root that they trust. So the root signs one issuer with the same limits, which
    they do not ignore, and the root's key is never stored.
    """
    if (stored := _read(path)) and stored[1][0].not_valid_after_utc > now + _LIFE:
        return stored
    networks = map(x509.IPAddress, [*HOME_NETWORKS, IPv4Network("127.0.0.1/32")])
    limits = x509.NameConstraints([*networks, *map(x509.DNSName, [*local_names(), "localhost"])], None)
    root, issuer = (_new_signer(f"Lifelog {part} {now:%Y-%m-%d %H%M}") for part in ("home", "issuer"))
    chain = [_sign(own, root, now, _AUTHORITY_LIFE, limits) for own in (issuer, root)]
    _write(path, issuer.key, chain)
    return issuer.key, chain


def _will_do(certificate: x509.Certificate, subjects: list[x509.GeneralName], now: datetime) -> bool:
    named = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    is_current = certificate.not_valid_before_utc <= now < certificate.not_valid_after_utc - _RENEWED_BEFORE
    return is_current and set(subjects) <= set(named)


def _new_signer(name: str) -> _Signer:
    return _Signer(x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)]), ec.generate_private_key(ec.SECP256R1()))


def _sign(
    subject: _Signer,
    issuer: _Signer,
    now: datetime,
    life: timedelta,
    names: x509.NameConstraints | x509.SubjectAlternativeName,
) -> x509.Certificate:
    """Makes an authority's certificate if `names` are limits, and otherwise a server's."""
    is_authority, public = isinstance(names, x509.NameConstraints), subject.key.public_key()
    usage = x509.KeyUsage(
        digital_signature=not is_authority,
        key_cert_sign=is_authority,
        crl_sign=is_authority,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    authorities_below = int(subject is issuer) if is_authority else None
    return (
        x509.CertificateBuilder(issuer.name, subject.name, public, x509.random_serial_number())
        .not_valid_before(now - _BACKDATED)
        .not_valid_after(now - _BACKDATED + life)
        .add_extension(x509.BasicConstraints(is_authority, authorities_below), critical=True)
        .add_extension(usage, critical=True)
        .add_extension(names, critical=is_authority)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer.key.public_key()), critical=False)
        .sign(issuer.key, hashes.SHA256())
    )


def _read(path: Path) -> tuple[_Key, list[x509.Certificate]] | None:
    """Gives a key and its two certificates. A file that is missing or damaged gives None, and is made again."""
    try:
        content = path.read_bytes()
        key, chain = load_pem_private_key(content, None), x509.load_pem_x509_certificates(content)
    except (FileNotFoundError, ValueError):
        return None
    return (key, chain) if isinstance(key, _Key) and len(chain) == 2 else None


def _write(path: Path, key: _Key, chain: list[x509.Certificate]) -> None:
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    with replacing(path) as temporary:
        temporary.touch(0o600)
        temporary.write_bytes(secret + b"".join(own.public_bytes(Encoding.PEM) for own in chain))
