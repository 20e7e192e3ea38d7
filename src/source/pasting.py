"""Undoes what copying code from a web page or a console does to it."""

from __future__ import annotations

import re

from cells import Line

# Nothing inside a string or a comment is touched.
QUOTED = r"""(?s:'''(?:\\.|[^\\])*?'''|\"\"\"(?:\\.|[^\\])*?\"\"\")"""
QUOTED += r"""|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|#.*"""
INVISIBLE = "[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]"
SPACE = "[\u00a0\u2000-\u200a\u202f\u3000]"
PROMPT = r"^ ?(?:>>>|In \[\d*\]:)(?: |$)"
CONTINUATION = r"^(?:\.\.\.| +\.{3,}:)(?: |$)"


def repaired(lines: list[Line], notes: list[str]) -> list[Line]:
    """Remove a cell's prompts and invisible characters, and say so in the notes."""
    for pattern, replacement in (INVISIBLE, ""), (SPACE, " "):
        lines, line, found = replaced(lines, pattern, replacement)
        if line:
            notes.append(f"ignored U+{ord(found):04X} at {line.place()}, which Python refuses")
    lines, line, _ = replaced(lines, PROMPT, "")
    if line:
        notes.append(f"ignored the console's prompts from {line.place()}")
        lines, _, _ = replaced(lines, CONTINUATION, "")
    return lines


def replaced(lines: list[Line], pattern: str, new: str) -> tuple[list[Line], Line | None, str]:
    """Replace a pattern in the code. Also return the first line that held it, and that match."""
    text, found = "\n".join(line.text for line in lines), []

    def replace(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        found.append(match[1])
        return new

    if re.search(pattern, text, re.MULTILINE):
        text = re.sub(f"{QUOTED}|({pattern})", replace, text, flags=re.MULTILINE)
    if not found:
        return lines, None, ""
    after = [line._replace(text=part) for line, part in zip(lines, text.split("\n"))]
    return after, next(old for old, line in zip(lines, after) if old != line), found[0]
