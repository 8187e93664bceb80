"""Tells bots and coding agents from people.

An agent whose name is also a person's, such as Claude, Devin or Jules, is known only by its address or its account.
"""

import re

from coresample.enrich.history.identities.spelling import github_account
from coresample.inputs.git.scratch import Identity

_BOT_NAME = re.compile(
    r"\[bot\]|(^|[ _-])bot$|^(dependabot|renovate|greenkeeper|github[ -]actions?|pre-commit-ci|weblate|transifex)\b",
    re.IGNORECASE,
)
_AGENT_NAME = re.compile(
    r"(github |openai |gpt-\S+ )?(copilot|codex)( (agent|cli|autofix\b.*))?|cursor( ?agent| ai)?|devin ai|chatgpt"
    r"|claude (code|ai|assistant|agent)( \(.*)?|claude (\d\S* )?(opus|sonnet|haiku)( \d.*)?|aider( \(.*)?"
    r"|gemini (cli|code assist|\d.*)|openhands( agent)?|opencode|roo code|qwen[ -]coder?|amazon q( developer)?"
    r"|replit (agent|ai)|windsurf",
    re.IGNORECASE,
)
_AGENT_ADDRESS = re.compile(
    r"(no-?reply|claude(-code)?)@anthropic\.com|(no-?reply|codex)@openai\.com|(cursor)?agent@cursor\.(com|sh)"
    r"|copilot@github\.com|(no-?reply|devin)@(devin|cognition)\.ai|(no-?reply|aider)@aider\.chat|amp@ampcode\.com"
    r"|openhands@all-hands\.dev|(oz-)?agent@warp\.dev|no-?reply@opencode\.ai|junie@jetbrains\.com|crush@charm\.land"
    r"|roomote@roocode\.com|qwen-coder@alibabacloud\.com|(gemini(-cli)?|jules)(-agent)?@google\.com|agent@replit\.com",
    re.IGNORECASE,
)
_AGENT_APPS = re.compile(
    r"(claude|cursor|copilot(-swe-agent)?|devin-ai-integration|chatgpt-codex-connector|google-labs-jules|factory-droid"
    r"|anthropic-code-agent|openai-code-agent|gemini-code-assist|amazon-q-developer|lovable-dev|v0)\[bot\]",
    re.IGNORECASE,
)
_AGENT_LOGINS = frozenset({"copilot", "codex", "cursoragent", "openhands-agent", "gemini-cli"})
_CLAUDE_ACCOUNTS = frozenset({"81847", "242468646"})


def is_agent(identity: Identity) -> bool:
    """Return whether this is a coding agent. Unlike other bots, an agent does work that a person asked for."""
    name, address = identity
    account = github_account(address)
    return bool(
        _AGENT_NAME.fullmatch(name)
        or _AGENT_ADDRESS.fullmatch(address)
        or _AGENT_APPS.fullmatch(name)
        or (account and (account.login in _AGENT_LOGINS or _AGENT_APPS.fullmatch(account.login)))
        or (account and account.login == "claude" and account.number in _CLAUDE_ACCOUNTS)
    )


def is_bot(identity: Identity) -> bool:
    name, address = identity
    return bool(_BOT_NAME.search(name)) or "[bot]@" in address or is_agent(identity)
