"""Write docs/commands.md and docs/api.md from the code: python scripts/write_reference.py"""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.main import get_command

from epidesk import Desk, cli
from epidesk.web.app import create_app

DOCS = Path(__file__).parents[1] / "docs"
MARK = "<!-- The rest is written by scripts/write_reference.py. -->"


def command_lines(command, name):
    below = getattr(command, "commands", {})
    if not below or name == "epidesk":
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        usage = " ".join([name, *map(_argument, arguments)])
        yield from (f"## `{usage}`", "", " ".join((command.help or "").split()), "")
        if rows := [_row(p) for p in command.params if getattr(p, "help", None)]:
            yield from ("| Given | Meaning |", "|---|---|", *rows, "")
    for word, each in below.items():
        yield from command_lines(each, f"{name} {word}")


def _argument(parameter):
    written = parameter.name.upper() + "…" * (parameter.nargs == -1)
    return written if parameter.required else f"[{written}]"


def _row(parameter):
    is_option = parameter.param_type_name == "option"
    name = (
        ", ".join([*parameter.opts, *parameter.secondary_opts])
        if is_option
        else parameter.name.upper()
    )
    default = f" Default: {parameter.default}." if parameter.default else ""
    variable = f" Also `{parameter.envvar}`." if parameter.envvar else ""
    return f"| `{name}` | {parameter.help}{default}{variable} |"


def api_lines():
    with TemporaryDirectory() as folder:
        paths = create_app(Desk(folder), "unused").openapi()["paths"]
    sections = defaultdict(list)
    for path, operations in paths.items():
        for method, operation in operations.items():
            more = " ".join(operation.get("description", "").split())
            does = f"{operation['summary'].capitalize()}. {more}".strip()
            sections[operation["tags"][-1]].append(f"| `{method.upper()} {path}` | {does} |")
    for tag, rows in sections.items():
        yield from (
            f"### {tag.capitalize()}",
            "",
            "| Request | What it does |",
            "|---|---|",
            *rows,
            "",
        )


def references():
    """Each page as it should be: its own opening, then the generated part."""
    parts = {"commands.md": command_lines(get_command(cli.app), "epidesk"), "api.md": api_lines()}
    return {
        DOCS / name: "\n".join([(DOCS / name).read_text("utf-8").split(MARK)[0] + MARK, "", *lines])
        for name, lines in parts.items()
    }


if __name__ == "__main__":
    for path, text in references().items():
        path.write_text(text, "utf-8")
