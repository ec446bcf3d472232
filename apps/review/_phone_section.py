"""The part of Add photos that pairs a phone."""

from html import escape

import segno
import streamlit as st

from feature_extraction._messages import marked, tr, trn
from lifelog.diary._devices_diary import Use

from ._addresses import home_addresses
from ._backend import Backend
from ._certificates import Credentials
from ._import_job import ImportJob
from ._own_certificate import forget_own_certificate, has_own_certificate
from ._pairing import CODE_MINUTES, Invitation
from ._pairing_routes import PAIRING_PAGE, TRUST_PAGE
from ._sending_routes import SENDING_PAGE
from ._showing import say

_USES = {
    Use.SENDING: marked("Only send photos"),
    Use.CORRECTING: marked("Send photos, and read and correct the diary"),
    Use.REMEMBERING: marked("Only show the diary to the wearer"),
}
_MAY = {
    Use.SENDING: marked("The phone may only send photos."),
    Use.CORRECTING: marked("The phone may send photos, and read and correct the diary."),
    Use.REMEMBERING: marked("The phone may only show the diary to the wearer."),
}
_BUTTON_STYLE = (
    "display: inline-block; padding: 0.5rem 0.8rem; border-radius: 0.5rem; background: #1d4e79; color: #fff; "
    "text-decoration: none"
)
# On a laptop, the code would otherwise appear just below the bottom of the screen.
_SCROLL_TO_CODE = """<script>{
  const code = document.getElementById("pairing-code");
  code.decode().then(() => code.scrollIntoView({ block: "center" }));
}</script>"""


def show_phones(backend: Backend) -> None:
    """Shows the way to pair a phone, and whatever keeps phones' photos from coming."""
    st.subheader(tr("From a phone"), anchor=False)
    if (st.context.url or "").startswith("https:"):
        label = escape(tr("Send photos from this device"))
        st.html(f'<a href="{SENDING_PAGE}" target="_self" style="{_BUTTON_STYLE}">{label}</a>')
    _show_problems(backend)
    credentials, invitation = backend.listener.credentials, backend.pairing.open_invitation()
    if credentials and invitation:
        st.session_state["invitation"] = invitation
        _show_code(backend, credentials, invitation)
    else:
        _show_offer(backend, st.session_state.pop("invitation", None))
    if credentials:
        _show_help(backend, credentials)
        _watch(backend, invitation, backend.import_job)


def _show_problems(backend: Backend) -> None:
    if backend.arrivals.held_up:
        say(tr("Some photos from a phone are on this computer, but could not be added yet."), "warning")
        st.button(tr("Try adding them again"), on_click=backend.arrivals.try_again)
    if backend.listener.problem:
        say(tr("Phones cannot reach this computer. {cause}", cause=backend.listener.problem), "warning")
        _offer_made_certificate(backend)


def _show_offer(backend: Backend, earlier: Invitation | None) -> None:
    def invite() -> None:
        backend.pairing.invite(st.session_state["use-of-phone"])
        backend.listener.adjust_now()
        if backend.listener.credentials:
            backend.listener.keep_port()

    if earlier:
        say(
            tr("Paired: {name}.", name=earlier.taken_by)
            if earlier.taken_by
            else tr("That code can no longer be used."),
            "note",
        )
    st.radio(tr("What may the phone do?"), list(_USES), format_func=lambda use: tr(_USES[use]), key="use-of-phone")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(tr("Pair a phone"), on_click=invite)
        if paired := sum(device.is_paired for device in backend.diary.devices()):
            label = trn("{count} paired device: see Settings", "{count} paired devices: see Settings", paired)
            st.page_link(st.session_state["pages"]["settings"], label=label)


def _show_code(backend: Backend, credentials: Credentials, invitation: Invitation) -> None:
    def cancel() -> None:
        st.session_state.pop("invitation", None)
        backend.pairing.cancel()
        backend.listener.adjust_now()

    url = f"{backend.listener.url(_host(credentials))}{PAIRING_PAGE}?code={invitation.code}"
    if not home_addresses():
        say(tr("This computer does not seem to be on a home network. Connect it to the phone's Wi-Fi."), "warning")
    say(tr("Point the phone's camera at this code. It works once, for {minutes} minutes.", minutes=CODE_MINUTES))
    image = segno.make_qr(url, error="m").png_data_uri(scale=6)
    alt = escape(tr("A QR code for {address}", address=url))
    picture = f'<img id="pairing-code" src="{image}" alt="{alt}" style="max-width: 100%">'
    st.html(picture + _SCROLL_TO_CODE, unsafe_allow_javascript=True)
    say(tr(_MAY[invitation.use]))
    if credentials.authority:
        say(tr("It will warn that the connection is not private. Choose Advanced or Show Details, and go on."), "aside")
    st.button(tr("Cancel"), on_click=cancel)


def _show_help(backend: Backend, credentials: Credentials) -> None:
    with st.expander(tr("The address and the fingerprint")):
        address = backend.listener.url(_host(credentials))
        say(tr("A paired phone opens {address}, on the same Wi-Fi as this computer.", address=address))
        if len(credentials.hosts) > 1:
            st.selectbox(tr("If it cannot, try another address"), credentials.hosts, key="home-host", placeholder="")
        if credentials.authority:
            steps = address + TRUST_PAGE
            say(
                tr("To stop its warnings, follow the steps at {address}. They ask for this fingerprint:", address=steps)
            )
        else:
            say(tr("Your own certificate is in use. Its fingerprint is:"))
        st.code(credentials.fingerprint, None, wrap_lines=True)
        _offer_made_certificate(backend)


def _offer_made_certificate(backend: Backend) -> None:
    def change() -> None:
        forget_own_certificate(backend.listener.folder)
        backend.listener.adjust_now()

    if has_own_certificate(backend.listener.folder):
        st.button(tr("Use a certificate made on this computer instead"), on_click=change)


def _host(credentials: Credentials) -> str:
    chosen = st.session_state.get("home-host")
    return chosen if chosen in credentials.hosts else next(iter(credentials.hosts), "localhost")


@st.fragment(run_every=2)
def _watch(backend: Backend, invitation: Invitation | None, job: ImportJob | None) -> None:
    """Draws the page again when a phone has been paired, or its photos have come."""
    if backend.pairing.open_invitation() is not invitation or backend.import_job is not job:
        st.rerun()
