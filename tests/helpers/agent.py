"""Connects the MCP SDK's own client to a `coresample mcp` process."""

import json
import os
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests.helpers.cli import COMMAND


class Agent:
    def __init__(self, portal, client):
        self.portal = portal
        self.client = client

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def start(self, command, arguments):
        """Call a tool and return a future of its result. Cancelling the future cancels the request."""
        tool = "coresample__" + command.replace(".", "__")
        return self.portal.start_task_soon(partial(self.client.call_tool, tool, arguments))

    def __call__(self, command, /, **arguments):
        result = self.start(command, arguments).result(timeout=120)
        [item] = result.content
        envelope = json.loads(item.text)
        assert result.is_error == (not envelope["ok"])
        return envelope


@contextmanager
def connected(*arguments, cwd=None, **environment):
    """Run `coresample` with these arguments, and yield an `Agent` that is connected to it."""
    server = StdioServerParameters(
        command=str(COMMAND), args=list(map(str, arguments)), cwd=cwd, env=os.environ | environment
    )
    # The portal's thread has an event loop of its own, since Playwright runs one in the main thread.
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Agent(portal, client)
