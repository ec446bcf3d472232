"""Whose a browser is, and the three doors by which that changes: unlocking, handing over and taking back."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable
from enum import Enum, auto
from urllib.parse import parse_qsl

from jinja2 import Template
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from feature_extraction._errors import InputError
from lifelog.diary._app_diary import AppDiary

from .._guarding import is_loopback, is_same
from ._static import read_static

WEARERS_PAGE = "/remember"
_UNLOCK, _HAND_OVER, _TAKE_BACK = "/unlock", "/_hand-over", "/_take-back"
_SECONDS_BETWEEN_GUESSES = 1
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
# By a word of the User-Agent header. Recent iPads say that they are Macs.
_KINDS = {
    "iPad": "An iPad",
    "iPhone": "An iPhone",
    "Android": "An Android device",
    "CrOS": "A Chromebook",
    "Macintosh": "An iPad or a Mac",
    "Windows": "A Windows computer",
}


class Role(Enum):
    CAREGIVER = auto()
    WEARER = auto()
    STRANGER = auto()  # It has not given the passphrase, or it has been revoked.


class Roles:
    """Reads a browser's role from its cookies, and answers the forms that change them."""

    def __init__(self, diary: AppDiary, passphrase: str | None, on_handover: Callable[[], None]) -> None:
        self._diary, self._passphrase, self._on_handover = diary, passphrase, on_handover
        # Browsers share cookies between ports, so each run of the app, and each library, names its own.
        self._caregivers_cookie, self._caregivers_key = f"lifelog-{secrets.token_hex(4)}", secrets.token_urlsafe(32)
        self._wearers_cookie = f"lifelog-wearer-{hashlib.sha256(diary.identity().encode()).hexdigest()[:8]}"
        self._unused_keys: set[str] = set()
        self._one_guess_at_a_time = asyncio.Lock()

    async def role_of(self, connection: HTTPConnection) -> Role:
        if key := connection.cookies.get(self._wearers_cookie):
            # Only now does the browser surely have its cookie, so that its other tabs cannot connect again without.
            if key in self._unused_keys:
                self._unused_keys.remove(key)
                self._on_handover()
            # Revoking must not promote it, even on the computer, where having no cookie is being the caregiver.
            return Role.WEARER if await run_in_threadpool(self._diary.device_with_key, key) else Role.STRANGER
        is_unlocked = is_same(connection.cookies.get(self._caregivers_cookie, ""), self._caregivers_key)
        return Role.CAREGIVER if self._passphrase is None or is_unlocked else Role.STRANGER

    def renew(self, connection: HTTPConnection, headers: MutableHeaders) -> None:
        """Keeps the cookie of a wearer's device from running out while the device is in use."""
        carrier = Response()
        self._set_wearers_cookie(carrier, connection.cookies[self._wearers_cookie])
        headers.append("set-cookie", carrier.headers["set-cookie"])

    def lock_page(self, path: str, message: str = "") -> Response:
        if self._passphrase is None:
            return _page("revoked", message, 401)
        return _page("unlock", message, 401, for_wearer=path.rstrip("/") == WEARERS_PAGE)

    async def door(self, request: Request, role: Role) -> Response | None:
        """Answers a request to a door that is open to this role, and no other request."""
        path, is_posted = request.scope["path"], request.method == "POST"
        if path == _UNLOCK and is_posted and self._passphrase:
            return await self._unlock(request, self._passphrase)
        if path == _HAND_OVER and role is Role.CAREGIVER:
            return await self._hand_over(request)
        if path == _TAKE_BACK and role is Role.CAREGIVER:
            return RedirectResponse("/", 303)
        if path == _TAKE_BACK and (role is Role.WEARER or self._passphrase is None):
            return await self._take_back(request)
        return None

    async def _unlock(self, request: Request, passphrase: str) -> Response:
        form = await _form(request)
        for_wearer = form.get("for") == "wearer"
        async with self._one_guess_at_a_time:
            if not is_same(form.get("passphrase", ""), passphrase):
                await asyncio.sleep(_SECONDS_BETWEEN_GUESSES)
                message = "That is not the passphrase. Please try again."
                return self.lock_page(WEARERS_PAGE if for_wearer else "/", message)
        return await run_in_threadpool(self._make_wearers if for_wearer else self._make_caregivers, request)

    async def _hand_over(self, request: Request) -> Response:
        needs_pin = not await run_in_threadpool(self._diary.has_pin)
        if request.method != "POST":
            return _page("hand-over", needs_pin=needs_pin)
        form = await _form(request)
        try:
            if needs_pin and form.get("pin") != form.get("again"):
                raise InputError("The two PINs differ. Please type them again.")
            if needs_pin:
                await run_in_threadpool(self._diary.set_pin, form.get("pin", ""))
        except InputError as error:
            return _page("hand-over", str(error), 400, needs_pin=True)
        return await run_in_threadpool(self._make_wearers, request)

    async def _take_back(self, request: Request) -> Response:
        """Takes the PIN or the passphrase. With neither, which a restore can bring about, nothing can be asked."""
        has_pin = await run_in_threadpool(self._diary.has_pin)
        secret = " or ".join(["PIN"] * has_pin + ["passphrase"] * bool(self._passphrase))
        if request.method != "POST":
            return _page("take-back", secret=secret)
        guess = (await _form(request)).get("secret", "")
        async with self._one_guess_at_a_time:
            try:
                is_right = not secret or (self._passphrase is not None and is_same(guess, self._passphrase))
                if not (is_right or await run_in_threadpool(self._diary.is_the_pin, guess)):
                    raise InputError(f"That is not the {secret}. Please try again.")
            except InputError as error:
                await asyncio.sleep(_SECONDS_BETWEEN_GUESSES)
                return _page("take-back", str(error), 403, secret=secret)
        return await run_in_threadpool(self._make_caregivers, request)

    def _make_wearers(self, request: Request) -> Response:
        self._forget_device(request)
        key = self._diary.add_wearers_device(_name_of(request))
        self._unused_keys.add(key)
        response = RedirectResponse(WEARERS_PAGE, 303)
        self._set_wearers_cookie(response, key)
        response.delete_cookie(self._caregivers_cookie)
        return response

    def _make_caregivers(self, request: Request) -> Response:
        self._forget_device(request)
        response = RedirectResponse("/", 303)
        response.set_cookie(self._caregivers_cookie, self._caregivers_key, httponly=True, samesite="lax")
        response.delete_cookie(self._wearers_cookie)
        return response

    def _forget_device(self, request: Request) -> None:
        if device := self._diary.device_with_key(request.cookies.get(self._wearers_cookie, "")):
            self._diary.revoke_device(device)

    def _set_wearers_cookie(self, response: Response, key: str) -> None:
        response.set_cookie(self._wearers_cookie, key, _COOKIE_SECONDS, httponly=True, samesite="lax")


async def _form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


def _name_of(request: Request) -> str:
    if request.client is None or is_loopback(request.client.host):
        return "A browser on this computer"
    agent = request.headers.get("user-agent", "")
    return f"{next((kind for word, kind in _KINDS.items() if word in agent), 'A device')} at {request.client.host}"


def _page(door: str, message: str = "", status: int = 200, **values: object) -> Response:
    template = Template(read_static("lock.html"), autoescape=True)
    return HTMLResponse(template.render(door=door, message=message, **values), status)
