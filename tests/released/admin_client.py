"""Asks a server's admin port, and keeps each answer's status, headers and JSON keys as facts."""

import http.client
import json
import socket
from collections.abc import Mapping
from typing import Any

from json_facts import json_facts
from programs import PATIENCE_SECONDS


class AdminClient:
    def __init__(self, port: int, token: str | None) -> None:
        self.facts: set[str] = set()
        self._port = port
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._server = "admin with a token" if token else "admin without a token"

    def ask(
        self, route: str, case: str = "", body: str | None = None, headers: Mapping[str, str] | None = None
    ) -> Any:
        """`route` is a method and a path. `headers` stand in for the usual ones. Returns JSON or text."""
        response, content = self._request(route, body, self._headers if headers is None else headers)
        self._keep(f"{route} {case}".strip(), response, content)
        return content

    def poll(self, route: str) -> Any:
        """Keeps no facts, since the answer depends on the moment."""
        return self._request(route, None, self._headers)[1]

    def send_raw(self, case: str, request: str) -> None:
        with socket.create_connection(("127.0.0.1", self._port), PATIENCE_SECONDS) as connection:
            connection.sendall(request.encode())
            with http.client.HTTPResponse(connection) as response:
                response.begin()
                self._keep(case, response, read_content(response))

    def _request(
        self, route: str, body: str | None, headers: Mapping[str, str]
    ) -> tuple[http.client.HTTPResponse, Any]:
        method, path = route.split()
        # `curl -d` calls every body a form, and the manual's examples use it.
        form = {} if body is None else {"Content-Type": "application/x-www-form-urlencoded"}
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, {**form, **headers})
            response = connection.getresponse()
            return response, read_content(response)
        finally:
            connection.close()

    def _keep(self, request: str, response: http.client.HTTPResponse, content: Any) -> None:
        content_type = response.headers.get_content_type()
        answer = f"{self._server}: {request} answers {response.status} as {content_type}"
        if response.status >= 400 and isinstance(content, dict) and isinstance(content.get("error"), str):
            answer += ", with an `error` string"
        self.facts.add(answer)
        if challenge := response.getheader("WWW-Authenticate"):
            self.facts.add(f"{self._server}: {request} answers with WWW-Authenticate: {challenge}")
        if response.status < 400:
            self.facts |= json_facts(request, [content])


def read_content(response: http.client.HTTPResponse) -> Any:
    text = response.read().decode()
    return json.loads(text) if response.headers.get_content_type() == "application/json" else text
