"""The OpenAPI description as a page. FastAPI's own fetches its scripts from another site."""

from typing import Any

import jinja2

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Lifelog API</title>
<style>
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 sans-serif; }
h2 { margin-top: 2rem; padding-top: 1rem; border-top: 1px solid #ccc; font: bold 1.15rem monospace; }
td { padding: 0.1rem 1rem 0.1rem 0; vertical-align: top; } caption { font-weight: bold; text-align: left; }
</style>
{% macro fields(title, part) %}{% for media, content in part.get("content", {}).items() %}
{% set schema = api.components.schemas[content.schema["$ref"].split("/")[-1]] %}
<table><caption>{{ title }}, as {{ media }}</caption>
{% for name, field in schema.properties.items() %}<tr><td><code>{{ name }}</code>
<td>{{ "file" if media.startswith("multipart") else field.get("type") or field.anyOf[0].type }}
{{- ", optional" if name not in schema.get("required", ()) }}
<td>{{ field.get("description", "") }}{% endfor %}</table>
{% endfor %}{% endmacro %}
<h1>Lifelog API</h1>
<p>{{ api.info.description }} An error is JSON, with its cause in <code>detail</code>.
<p>For tools, this page is <a href="/openapi.json">openapi.json</a>.
{% for path, methods in api.paths.items() %}{% for method, route in methods.items() %}
<h2>{{ method.upper() }} {{ path }}</h2><p>{{ route.description }}</p>
{{ fields("Send", route.get("requestBody", {})) }}
{% for status, answer in route.responses.items() if status.startswith("2") %}{{ fields("Receive", answer) }}{% endfor %}
{% endfor %}{% endfor %}
</html>"""


def reference_page(api: dict[str, Any]) -> str:
    return jinja2.Template(_PAGE, autoescape=True).render(api=api)
