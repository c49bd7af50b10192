"""Serves plotly.js from the installed package. Streamlit keeps its own copy to itself."""

import gzip
from functools import cache

from plotly.offline import get_plotlyjs, get_plotlyjs_version
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

NAME = f"plotly-{get_plotlyjs_version()}.js"  # with the version, so a browser may keep it for ever


@cache
def _compressed() -> bytes:
    """Once, where Streamlit would compress these 5 MB again for each student."""
    return gzip.compress(get_plotlyjs().encode(), compresslevel=1)


def _send(_request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
    return Response(_compressed(), headers=headers, media_type="text/javascript")


ROUTE = Route("/{base_url:path}" + NAME, _send)
