"""For a projector: large type, keys to step with, and a QR code of the view."""

import ipaddress
import socket
from typing import Any
from urllib.parse import urlencode, urlsplit

import plotly.graph_objects as go
import psutil
import segno
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.widgets import component, static, url
from pages.widgets.language import language, text

MODES = ("off", "on", "stage")  # "stage" hides the words, so that the picture fills the screen
ENLARGEMENT = {"on": (1.3, 1.2), "stage": (1.6, 1.6)}  # of a figure's type, and of its height
TALLEST = 380  # pixels: a figure is enlarged only as far as a 768-pixel screen can show it
MOST_CROWDING = 1.3  # type that outgrows its figure by more than this runs into the bars

_STYLE = f"<style>{static('presenter.css')}</style>"
_keys = component("keys")


def mode() -> str:
    return str(st.session_state.get("presenting", "off"))


def choose_mode() -> None:
    """As with the language, the URL comes first, and the choice lasts from page to page."""
    if st.query_params.get("present") in MODES:
        st.session_state["presenting"] = st.query_params["present"]
    elif mode() != "off":
        st.query_params["present"] = mode()


def show() -> None:
    menu = st.popover(
        text("present.menu"), icon=":material/co_present:", key="present-menu", on_change="rerun"
    )
    if menu.open:
        with menu:
            _show_menu()
    with st.container(key=f"presenting-{mode()}"):
        if mode() != "off":
            st.html(_STYLE)
            _keys(key="keys", on_switch_change=_switch_stage)


def _show_menu() -> None:
    """In two halves, so that none of it is out of sight in large type."""
    with st.container(key="present-halves"):
        qr_place, beside = st.container(), st.container(gap="xsmall")
    with beside:
        st.segmented_control(
            text("present.mode"),
            MODES,
            format_func=lambda each: text(f"present.{each}"),
            required=True,
            **url.bound("present", mode()),
        )
        st.caption(text("present.keys"))
        _show_link(qr_place)


def _switch_stage() -> None:
    url.update({"present": "on" if mode() == "stage" else "stage"})


def _show_link(qr_place: DeltaGenerator) -> None:
    place = urlsplit(st.context.url or "")
    query = st.query_params.to_dict() | {"lang": language()}
    query.pop("present", None)
    if place.path.endswith("/playground") and (code := st.session_state.get("link_code")):
        query = {"code": code, "lang": language()}  # a draft is in this browser alone
    is_local = place.hostname in ("localhost", "127.0.0.1")
    if is_local and (host := _address_for_others()):
        place, is_local = place._replace(netloc=f"{host}:{place.port or 80}"), False
    link = place._replace(query=urlencode(query)).geturl()
    try:
        picture = segno.make_qr(link, error="l").png_data_uri(scale=8, border=3)
        qr_place.image(picture, width="stretch")
    except segno.DataOverflowError:
        qr_place.caption(text("present.too_long"))
    st.code(link, None)
    if is_local:
        st.caption(text("present.only_here"))


def _address_for_others() -> str | None:
    """This machine's address on the local network, if the server listens there."""
    if st.get_option("server.address") != "0.0.0.0":
        return None
    cards = [name for name, card in psutil.net_if_stats().items() if card.isup]
    addresses = [
        ipaddress.ip_address(each.address)
        for name in cards
        for each in psutil.net_if_addrs().get(name, [])
        if each.family == socket.AF_INET
    ]
    return next((str(at) for at in addresses if not (at.is_loopback or at.is_link_local)), None)


def enlarged(figure: go.Figure) -> go.Figure:
    if mode() == "off":
        return figure
    type_scale, height_scale = ENLARGEMENT[mode()]
    height_scale = max(1, min(height_scale, TALLEST / figure.layout.height))
    type_scale = min(type_scale, MOST_CROWDING * height_scale)

    def scaled(value: Any, name: str = "") -> Any:
        if isinstance(value, list) and name in ("data", "annotations", "shapes"):
            return [scaled(each) for each in value]
        if not isinstance(value, dict):
            return value
        if name == "margin":
            return {side: pixels * type_scale for side, pixels in value.items()}
        if name.endswith("font"):
            return value | {"size": value.get("size", 12) * type_scale}
        return {key: scaled(each, key) for key, each in value.items()}

    whole = figure.to_dict()
    layout = whole["layout"]
    for holder, font in (
        (layout, "font"),
        (layout["xaxis"], "tickfont"),
        (layout["yaxis"], "tickfont"),
    ):
        holder.setdefault(font, {})
    layout["height"] *= height_scale
    return go.Figure(scaled(whole), _validate=False)
