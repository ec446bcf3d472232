"""The app's own markup, styles and scripts. Users' text reaches them only as data."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer


def read_static(name: str) -> str:
    return (Path(__file__).parent / "static" / name).read_text("utf-8")


@cache
def component(name: str) -> ComponentRenderer:
    css = read_static("controls.css") + read_static(f"{name}.css")
    return st.components.v2.component(name, html=read_static(f"{name}.html"), css=css, js=read_static(f"{name}.js"))
