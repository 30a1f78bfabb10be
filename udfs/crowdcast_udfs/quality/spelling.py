"""When two spellings are one answer."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

# With a leading zero it is a code, such as 007.
_PLAIN_NUMBER = re.compile(r"[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)", re.ASCII)
_AMOUNT = re.compile(r"[$€£¥]? ?([-+]?[\d.,]*\d(?:[eE][-+]?\d\d?)?) ?[$€£%]?", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


def fold(text: str) -> str:
    """Without letter case, spacing, or a number's trailing zeros."""
    text = " ".join(text.split())
    if _PLAIN_NUMBER.fullmatch(text):
        digits = f"{Decimal(text):f}"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    return text.casefold()


def commonest_spellings(texts: Iterable[str]) -> dict[str, str]:
    """Maps each text to the commonest of those that fold like it."""
    counts = Counter(texts)
    best = {fold(text): text for text in sorted(counts, key=lambda text: (counts[text], text))}
    return {text: best[fold(text)] for text in counts}


def as_number(text: str) -> float | None:
    """Also with a currency sign, a decimal comma or thousands marks."""
    if not (amount := _AMOUNT.fullmatch(text.strip())):
        return None
    digits = amount[1]
    try:
        number = float(digits.replace(",", "" if _GROUPED.fullmatch(digits) else "."))
    except ValueError:
        return None
    return number if abs(number) < 1e15 else None


def number_text(number: float) -> str:
    return f"{Decimal(f'{number + 0.0:.12g}'):f}"


def as_json(text: str) -> Any:
    """A list or an object; otherwise None."""
    if not text.startswith(("[", "{")):
        return None
    # Files that went through Python spell these its way.
    for spelled in (
        text,
        re.sub(r"(?<=[:,\[]) ?(True|False)\b", lambda word: word[1].lower(), text),
    ):
        try:
            return json.loads(spelled)
        except (ValueError, RecursionError):
            continue
    return None


def json_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
