"""A table that compiles in a bare LaTeX document, whatever characters its names have."""

import re
import unicodedata

_MATHS = {"−": "-", "×": r"\times", "²": "^2", "³": "^3", "<": "<", ">": ">", "|": "|"}
_MATHS |= {"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "±": r"\pm", "÷": r"\div", "°": r"^\circ"}
_TEXT = {char: f"\\{char}" for char in "&%$#_{}"}
_TEXT |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_TEXT |= {"[": "{[}", "*": "{*}", "€": r"\texteuro{}", "£": r"\pounds{}", "₹": "Rs", "…": "..."}
_TEXT |= {char: f"${maths}$" for char, maths in _MATHS.items()}
# pdfLaTeX sets these with no package: the Western letters, but for those of Icelandic.
_WESTERN = re.compile(r"[ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]")
# XeLaTeX and LuaLaTeX take any character. pdfLaTeX prints its number.
_ANY_CHARACTER = r"\providecommand{\anychar}[2]{\ifdefined\Umathchar#1\else[U+#2]\fi}"


def tabular(head: list[str], terms: list[list[str]], facts: list[list[str]], note: str) -> str:
    def rows(lines: list[list[str]]) -> list[str]:
        return [*(" & ".join(map(_escaped, line)) + r" \\" for line in lines), r"\hline"]

    start = rf"\begin{{tabular}}{{l{'c' * (len(head) - 1)}}}"
    body = [start, r"\hline", *rows([head]), *rows(terms), *rows(facts), r"\end{tabular}"]
    text = "\n".join([*body, "", _escaped(note), ""])
    return f"{_ANY_CHARACTER}\n{text}" if r"\anychar{" in text else text


def _escaped(text: str) -> str:
    stars = match[0] if (match := re.search(r"(?<=\d)\*+$", text)) else ""
    plain = unicodedata.normalize("NFC", " ".join(text.removesuffix(stars).split()))
    return "".join(map(_character, plain)) + (f"$^{{{stars}}}$" if stars else "")


def _character(char: str) -> str:
    if char in _TEXT or _WESTERN.match(char):
        return _TEXT.get(char, char)
    return rf"\anychar{{{char}}}{{{ord(char):04X}}}" if char.isprintable() else ""
