"""Five real agents, each run in a scratch home and project, with no network but the mock model."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.hosts import mock_model
from tests.support import ROOT

PACKAGES = Path(os.environ.get("ROUTER_HOSTS") or ROOT / ".venv/hosts")
ADDRESS = f"http://127.0.0.1:{mock_model.PORT}"
KEY = "made-up-key"
PATIENCE_SECONDS = 300
# Namespaces of its own: the network has only loopback, and no process outlives the run.
ISOLATED = (
    "unshare",
    "--map-root-user",
    "--net",
    "--pid",
    "--mount-proc",
    "--fork",
    "--kill-child",
)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))
    return path


def strings_in(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, (dict, list)):
        for item in data.values() if isinstance(data, dict) else data:
            yield from strings_in(item)


class Exchange:
    """What the model was sent in one run. `text` is every string of the last request."""

    def __init__(self, requests, output):
        self.requests = [request for request in requests if mock_model.offers_tools(request)]
        self.output = output
        self.texts = ["\n".join(strings_in(request)) for request in self.requests]
        self.text = self.texts[-1] if self.texts else ""


class Agent:
    """`ask` runs one prompt. The `*_call` methods give the steps of the model's script."""

    name = package = binary = skills = ""
    variables = ()

    def __init__(self, packages, folder):
        self.packages, self.folder = packages, folder
        self.home, self.project = folder / "home", folder / "project"
        self.project.mkdir(parents=True)
        (folder / "tmp").mkdir()
        self.home.mkdir()
        node = Path(shutil.which("node")).resolve().parent
        self.environment = {
            "PATH": f"{node}:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin",
            "HOME": str(self.home),
            "TMPDIR": str(folder / "tmp"),
            "LANG": "C.UTF-8",
            **dict(self.variables),
        }
        subprocess.run(["git", "init", "-q"], cwd=self.project, env=self.environment, check=True)
        self.configure()

    @classmethod
    def installed_in(cls, packages):
        return packages / cls.package.lstrip("@").replace("/", "-")

    @classmethod
    def install(cls, packages):
        folder = cls.installed_in(packages)
        if not (folder / "node_modules" / cls.binary).exists():
            flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefix", folder]
            subprocess.run(["npm", "install", *flags, cls.package], check=True)

    @property
    def program(self):
        return [self.installed_in(self.packages) / "node_modules" / self.binary]

    def configure(self):
        pass

    def approve(self):
        """Do what the user has to, before the host runs what was installed."""

    def add_skill(self, name, description, front="", folder=None):
        text = f"---\nname: {name}\ndescription: {description}\n{front}---\n\nSteps of {name}.\n"
        return write((folder or self.project / self.skills) / name / "SKILL.md", text)

    def router(self, *words, cwd="."):
        """Run our own command as this user, and give what it prints."""
        done = subprocess.run(
            [sys.executable, "-m", "router", *map(str, words)],
            cwd=self.project / cwd,
            env=self.environment | {"PYTHONPATH": str(ROOT)},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def set_up(self, *flags):
        """Install the router, and approve it."""
        said = self.router("install", self.name, *flags)
        self.approve()
        return said

    def ask(self, prompt, *calls, resume=False, cwd=".", flags=()):
        exchange = self.run(*self.words(prompt, resume), *flags, calls=calls, cwd=cwd)
        assert exchange.requests, exchange.output
        return exchange

    def compact(self):
        """Have the conversation summarised, and go on with it."""
        self.run(*self.words("/compact", True))
        return self.ask("go on", resume=True)

    def run(self, *words, calls=(), cwd="."):
        script, requests = write(self.folder / "script.json", calls), self.folder / "requests.jsonl"
        mock = [sys.executable, mock_model.__file__, script, requests]
        done = subprocess.run(
            [*ISOLATED, *mock, *self.program, *words],
            cwd=self.project / cwd,
            env=self.environment | {"PWD": os.path.normpath(self.project / cwd)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )
        output = done.stdout + done.stderr
        assert done.returncode == 0, output
        return Exchange(map(json.loads, requests.read_text().splitlines()), output)


class Claude(Agent):
    name, package, skills = "claude", "@anthropic-ai/claude-code@2.1.358", ".claude/skills"
    binary = "@anthropic-ai/claude-code-linux-x64/claude"
    variables = (
        ("ANTHROPIC_BASE_URL", ADDRESS),
        ("ANTHROPIC_API_KEY", KEY),
        ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
        ("CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL", "1"),
        *((f"DISABLE_{what}", "1") for what in ("TELEMETRY", "AUTOUPDATER", "ERROR_REPORTING")),
    )

    def words(self, prompt, resume):
        allowed = ["--allowedTools", "mcp__knowledge-router,Skill,Bash(cat *)"]
        return [*["-c"] * resume, "-p", prompt, "--permission-mode", "default", *allowed]

    def mcp_call(self, tool, **arguments):
        return f"mcp__knowledge-router__{tool}", arguments

    def skill_call(self, name):
        return "Skill", {"skill": name}

    def read_call(self, path):
        return "Read", {"file_path": str(path)}

    def shell_call(self, command):
        return "Bash", {"command": command}


class Codex(Agent):
    name, package, skills = "codex", "@openai/codex@0.177.3", ".agents/skills"
    binary = "@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex"
    variables = (("MOCK_KEY", KEY),)

    def configure(self):
        off = "plugins remote_plugin apps daemon_auto_start daemon_updates api_key_model_discovery"
        lines = [
            'model_provider = "mock"',
            "check_for_update_on_startup = false",
            'web_search = "disabled"',
            "[analytics]\nenabled = false\n[feedback]\nenabled = false",
            '[otel]\nmetrics_exporter = "none"',
            "[features]",
            *(f"{feature} = false" for feature in off.split()),
            f'[model_providers.mock]\nname = "mock"\nbase_url = "{ADDRESS}/v1"',
            'env_key = "MOCK_KEY"\nwire_api = "responses"',
            f'[projects."{self.project}"]\ntrust_level = "trusted"\n',
        ]
        write(self.home / ".codex/config.toml", "\n".join(lines))

    def approve(self):
        with subprocess.Popen(
            [*ISOLATED, *self.program, "app-server"],
            cwd=self.project,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
        ) as server:

            def call(method, **params):
                message = {"id": method, "method": method, "params": params}
                print(json.dumps(message), file=server.stdin, flush=True)
                return next(m for m in map(json.loads, server.stdout) if m.get("id") == method)

            call("initialize", clientInfo={"name": "test", "version": "1"})
            (listed,) = call("hooks/list", cwds=[str(self.project)])["result"]["data"]
            state = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in listed["hooks"]}
            edit = {"keyPath": "hooks.state", "value": state, "mergeStrategy": "upsert"}
            assert "result" in call("config/batchWrite", edits=[edit])
            server.kill()

    def compact(self):
        return self.ask("go on", resume=True, flags=["-c", "model_auto_compact_token_limit=500"])

    def words(self, prompt, resume):
        return ["exec", *["resume", "--last"] * resume, prompt]

    def mcp_call(self, tool, **arguments):
        return "exec", f"text(await tools.mcp__knowledge_router__{tool}({json.dumps(arguments)}))"

    def skill_call(self, name):
        return self.read_call(self.project / self.skills / name / "SKILL.md")

    def read_call(self, path):
        return self.shell_call(f"cat {path}")

    def shell_call(self, command):
        return "exec", f"text(await tools.exec_command({json.dumps({'cmd': command})}))"


class Gemini(Agent):
    name, package, skills = "gemini", "@google/gemini-cli@0.72.0", ".gemini/skills"
    binary = "@google/gemini-cli/bundle/gemini.js"
    variables = (
        ("GEMINI_API_KEY", KEY),
        ("GOOGLE_GEMINI_BASE_URL", ADDRESS),
        ("GEMINI_CLI_NO_RELAUNCH", "true"),
    )

    @property
    def program(self):
        return ["node", *super().program]

    def configure(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        write(self.home / ".gemini/settings.json", settings)
        write(self.home / ".gemini/trustedFolders.json", {str(self.project): "TRUST_FOLDER"})

    def compact(self):
        """It keeps the last part of a conversation, and compresses only what is long."""
        self.ask("filler " * 3000, resume=True)
        path = self.home / ".gemini/settings.json"
        settings = json.loads(path.read_text())
        write(path, settings | {"model": {"compressionThreshold": 0.000001}})
        exchange = self.ask("go on", resume=True)
        write(path, settings)
        return exchange

    def words(self, prompt, resume):
        return ["-m", "gemini-2.5-pro", "--yolo", *["--resume", "latest"] * resume, "-p", prompt]

    def mcp_call(self, tool, **arguments):
        return f"mcp_knowledge-router_{tool}", arguments

    def skill_call(self, name):
        return "activate_skill", {"name": name}

    def read_call(self, path):
        return "read_file", {"file_path": str(path)}

    def shell_call(self, command):
        return "run_shell_command", {"command": command}


class Copilot(Agent):
    name, package, skills = "copilot", "@github/copilot@1.0.102", ".github/skills"
    binary = "@github/copilot-linux-x64/copilot"
    variables = (
        ("COPILOT_OFFLINE", "true"),
        ("COPILOT_AUTO_UPDATE", "false"),
        ("COPILOT_PROVIDER_BASE_URL", f"{ADDRESS}/v1"),
        ("COPILOT_PROVIDER_API_KEY", KEY),
        ("COPILOT_MODEL", "gpt-4.1"),
    )

    def configure(self):
        # It unpacks itself there, which takes a while.
        self.environment["COPILOT_CACHE_HOME"] = str(self.installed_in(self.packages) / "cache")
        write(self.home / ".copilot/config.json", {"trustedFolders": [str(self.project)]})

    def words(self, prompt, resume):
        return ["--allow-all-tools", "-s", *["--continue"] * resume, "-p", prompt]

    def mcp_call(self, tool, **arguments):
        return f"knowledge-router-{tool}", arguments

    def skill_call(self, name):
        return "skill", {"skill": name}

    def read_call(self, path):
        return "view", {"path": str(path)}

    def shell_call(self, command):
        return "bash", {"command": command, "description": "Run it"}


class Opencode(Agent):
    name, package, skills = "opencode", "opencode-ai@1.19.5", ".opencode/skills"
    binary = "opencode-linux-x64/bin/opencode"
    variables = (
        ("npm_config_offline", "true"),
        *(
            (f"OPENCODE_DISABLE_{what}", "1")
            for what in ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        ),
    )

    @classmethod
    def install(cls, packages):
        Codex.install(packages)
        super().install(packages)

    def configure(self):
        # Its skill tool would download ripgrep, which Codex's package has.
        codex = Codex.installed_in(self.packages) / "node_modules" / Codex.binary
        self.environment["PATH"] += f":{codex.parent.parent / 'codex-path'}"
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{ADDRESS}/v1", "apiKey": KEY},
            "models": {"mock": {"limit": {"context": 200_000, "output": 1000}}},
        }
        settings = {"share": "disabled", "model": "mock/mock", "provider": {"mock": provider}}
        settings["compaction"] = {"tail_turns": 0}
        write(self.home / ".config/opencode/opencode.json", settings)

    def compact(self):
        return self.ask(mock_model.OVERFLOW, resume=True)

    def words(self, prompt, resume):
        return ["run", *["--continue"] * resume, prompt]

    def mcp_call(self, tool, **arguments):
        return f"knowledge-router_{tool}", arguments

    def skill_call(self, name):
        return "skill", {"name": name}

    def read_call(self, path):
        return "read", {"filePath": str(path)}

    def shell_call(self, command):
        return "bash", {"command": command, "description": "Run it"}


AGENTS = {agent.name: agent for agent in (Claude, Codex, Gemini, Copilot, Opencode)}
