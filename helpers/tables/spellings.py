"""Turn the text in a column into numbers, dates, true and false, or tidy labels."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers.tables import Ambiguous, listed

# These never name a category. The others could, so they mean "missing" only among values.
NEVER_LABELS = {"", "?", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
NO_VALUE = re.compile(
    r"n\.?/?[ad]\.?|nan|nat|<na>|null|none|nil|missing|unknown|not available|\\n|없음|결측|"
    r"[-–—.?*]*|#[a-z/0]+[!?]?",
    re.IGNORECASE,
)
MONEY = r"[A-Z]{0,2}[$£€¥₩₹]|원|円|USD|EUR|GBP|KRW|CHF"
NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+−–])?(?P<before>{MONEY})? ?(?P<inner>[-−–])?(?P<digits>"
    r"[1-9]\d{0,2}(?P<group>[,.'’ ])(?:\d{2,3}(?P=group))*\d{3}(?:(?!(?P=group))[.,]\d+)?"
    r"|\d+[.,]?\d*|[.,]\d+|[iI]nf(?:inity)?)(?P<power>[eE][-+]?\d+)?"
    rf" ?(?P<after>%|{MONEY})?(?P<minus>-)?(?(open)\))"
)
PLAIN = re.compile(r"(?:-?(?:0|[1-9]\d{0,14})(?:\.\d+(?:e-?\d+)?)?\0)++")
EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
DAY = r"\d\d?(?:st|nd|rd|th)?"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    r"(?:(?P<year>\d{4})[-/.년年] ?(?P<month>\d\d?)[-/.월月] ?(?P<day>\d\d?)[.일日]?"
    r"|(?P<a>\d\d?)(?P<mark>[-/.]) ?(?P<b>\d\d?)(?P=mark) ?(?P<c>\d{4}|(?<!\.\d\.)\d\d)"
    rf"|(?P<named>(?:[a-z]+day,? )?(?:{DAY}[- ]{MONTH}|{MONTH} {DAY}))"
    r",?[- ](?P<d>\d{4}|\d\d))(?:,?[ T](?P<half>오[전후] )?(?P<time>\d\d?:\d\d.*))?",
    re.IGNORECASE,
)
HALVES = {None: "", "오전 ": " AM", "오후 ": " PM"}
ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
TRUTH = re.compile("true|false", re.IGNORECASE)


def trimmed(cell: str) -> str:
    """Remove the differences that no one can see."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell)).replace("\xa0", " ")
    return cell.strip()


def _plain(cell: str) -> str:
    return (cell if cell.isascii() else unicodedata.normalize("NFKC", trimmed(cell))).strip()


def is_value(cell: str) -> bool:
    """Is this a number or a date, in any of the usual spellings?"""
    if cell.isalpha() or len(cell) > 60:
        return False
    return bool(NUMBER.fullmatch(cell := _plain(cell)) or DATE.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Is this neither a value nor a way to say that there is none?"""
    return not (is_value(cell) or NO_VALUE.fullmatch(cell.strip()))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return the decimal mark that these cells prove, if they prove just one.

    >>> decimal_mark(["1.234", "12,5"]), decimal_mark(["1,234,567"]), decimal_mark(["1.234"])
    (',', '.', None)
    """
    found = (NUMBER.fullmatch(_plain(cell)) for cell in cells if "." in cell or "," in cell)
    marks = {_own_mark(number["digits"]) for number in found if number} - {None}
    return marks.pop() if len(marks) == 1 else None


def _own_mark(digits: str) -> str | None:
    last = digits[max(digits.rfind("."), digits.rfind(","))]
    if last not in ".," or EITHER_WAY.fullmatch(digits):
        return None
    return last if digits.count(last) == 1 else ".,".replace(last, "")


class Text(NamedTuple):
    """A column of text. Each spelling in it is looked at only once."""

    words: list[str]
    codes: np.ndarray  # each row's place in words, or -1 if its cell is empty
    joined: str  # all the words, so that one search does for them all
    has_values: bool


Texts = dict[str, Text]


def texts_in(table: pd.DataFrame, names: list[str]) -> Texts:
    """Gather the spellings in these columns, and see which hold mostly numbers or dates."""
    texts = {}
    for name in names:
        codes, distinct = pd.factorize(np.asarray(table[name].array))
        if words := distinct.tolist():
            sample = words[:: len(words) // 12 + 1]
            has_values = sum(map(is_value, sample)) >= max(1, sum(map(is_word, sample)) - 1)
            texts[name] = Text(words, codes, "\0".join(words), has_values)
    return texts


@dataclass
class Spellings:
    """What the learner has said, and the first rows have shown, about how values are written."""

    texts: Texts
    decimal: str | None
    decimal_seen: str | None
    sep: str
    day_first: bool | None
    missing: list[str]
    notes: list[str]

    def tidy(self, table: pd.DataFrame, as_typed: list[str]) -> None:
        """Give every column of the table the type that it should have."""
        if codes := [float(code) for code in self.missing if re.fullmatch(r"-?\d+\.?\d*", code)]:
            for name in table.select_dtypes("number").columns.tolist():
                if (coded := table[name].isin(codes)).any():
                    self._note_gaps(name, table[name][coded].unique().tolist(), coded.sum())
                    table[name] = table[name].mask(coded)
        for name, text in self.texts.items():
            if name not in as_typed and (
                read := self._values(name, text) or self._labels(name, text)
            ):
                gaps, meanings = read
                places = text.codes
                if gaps:
                    kept = np.array([word not in gaps for word in text.words])
                    places = np.append(np.where(kept, kept.cumsum() - 1, -1), -1)[places]
                    self._note_gaps(name, sorted(gaps), (places < 0).sum() - (text.codes < 0).sum())
                table[name] = _spread(meanings, places)

    def _note_gaps(self, name: str, gaps: list, count: int) -> None:
        self.notes.append(f"In {name!r}, read {listed(gaps)} as missing ({count:,} in all).")

    def _values(self, name: str, text: Text) -> tuple[set[str], Any] | None:
        """Return the spellings that are gaps and the others' values, or None if they are labels."""
        if not (text.has_values or len(text.words) < 20 and TRUTH.search(text.joined)):
            return None
        if _looks_iso(text) and not self.missing:
            dates = pd.to_datetime(text.words, format="ISO8601", errors="coerce", cache=False)
            if not dates.hasnans:
                return set(), dates.to_numpy()
        gaps = {w for w in text.words if NO_VALUE.fullmatch(w.strip()) or w.strip() in self.missing}
        words = [_plain(word) for word in text.words if word not in gaps]
        points = self.decimal_seen == "." or self.decimal_seen is None and self.sep == ","
        if points and PLAIN.fullmatch(joined := "\0".join(words) + "\0"):
            return gaps, np.array([*map(float if "." in joined else int, words)])
        if words and all(map(TRUTH.fullmatch, words)):
            return gaps, np.array([word.lower() == "true" for word in words])
        for pattern, read in ((NUMBER, self._numbers), (DATE, self._dates)):
            found = [match for match in map(pattern.fullmatch, words) if match]
            if found and len(found) == len(words):
                return None if (values := read(name, found)) is None else (gaps, values)
            if 2 * len(found) > len(words):
                self._stays_text(name, [word for word in words if not pattern.fullmatch(word)])
        return None

    def _stays_text(self, name: str, odd: list[str]) -> None:
        self.notes.append(
            f"{name!r} looks like numbers or dates, but stays text because of {listed(odd, 3)}. "
            "Correct the file, or list what means 'no value' in missing=[...]."
        )

    def _numbers(self, name: str, found: list[re.Match]) -> np.ndarray | None:
        if any(re.fullmatch(r"0\d+|\d{19,}", number.string) for number in found):
            return None  # Codes, such as 007.
        units = {number["before"] or number["after"] or "": number.string for number in found}
        if len(units) > 1 and ("%" in units or len(units) > 1 + ("" in units)):
            self._stays_text(name, list(units.values()))
            return None
        marks = [_own_mark(number["digits"]) for number in found]
        unsure = [number.string for number in found if EITHER_WAY.fullmatch(number["digits"])]
        mark = self._settle_mark(name, unsure[0], set(marks) - {None}) if unsure else "."
        plain = []
        for number, own in zip(found, marks, strict=True):
            digits = number["digits"].replace("." if (own or mark) == "," else ",", "")
            if number["group"]:
                digits = re.sub("['’ ]", "", digits)
            minus = any(number.group("open", "inner", "minus")) or (number["sign"] or "+") != "+"
            power = number["power"] or ""
            if "%" in units:
                power = f"e{int(power[1:] or 0) - 2}"
            plain.append("-" * minus + digits.replace(",", ".") + power)
        whole = all(number.lstrip("-").isdigit() and len(number) < 19 for number in plain)
        numbers = np.array([(int if whole else float)(number) for number in plain])
        respelt = (at for at, number in enumerate(found) if number.string != plain[at])
        if (at := next(respelt, None)) is not None:
            self.notes.append(
                f"In {name!r}, read {found[at].string!r} as {numbers[at]}, and so on."
            )
        return numbers

    def _settle_mark(self, name: str, unsure: str, proved: set) -> str:
        """Is 1,234 a thousand and more, or one and a bit? Ask the column, then the whole file."""
        if self.decimal or len(proved) == 1:
            return self.decimal or proved.pop()
        if not proved:
            words = (word for text in self.texts.values() if text.has_values for word in text.words)
            if mark := self.decimal_seen or decimal_mark(words):
                return mark
            if "." in unsure and self.sep != ";":
                return "."
        cause = f"In {name!r}, {unsure!r} may have a thousands mark or a decimal mark."
        raise Ambiguous(f"{cause} What marks decimals in this file?", "decimal", ".,")

    def _dates(self, name: str, found: list[re.Match]) -> np.ndarray | None:
        short = [date for date in found if date["a"]]
        days_lead = any(int(date["a"]) > 12 for date in short)
        if days_lead == any(int(date["b"]) > 12 for date in short):
            unsure = [date.string for date in short if int(date["a"]) != int(date["b"])]
            if unsure and self.day_first is None:
                cause = f"In {name!r}, {unsure[0]!r} may have the day first or the month first."
                raise Ambiguous(cause, "day_first", [True, False])
            days_lead = bool(self.day_first)
        written = []
        for date in found:
            year = date["year"] or date["c"] or date["d"]
            year = year if len(year) == 4 else ("19" if year >= "50" else "20") + year
            month, day = date.group(
                *("ba" if days_lead else "ab") if date["a"] else ("month", "day")
            )
            calendar = f"{year}-{month:0>2}-{day:0>2}" if day else f"{date['named']} {year}"
            written.append(f"{calendar} {date['time'] or ''}{HALVES[date['half']]}".strip())
        iso = all(date["time"] is None and not date["named"] for date in found)
        dates = pd.to_datetime(
            written, format="ISO8601" if iso else "mixed", errors="coerce", utc=True
        )
        if dates.hasnans:
            self._stays_text(name, [found[at].string for at in np.flatnonzero(dates.isna())])
            return None
        dates = dates.tz_localize(None)
        if any(len(date["c"] or date["d"] or "") == 2 for date in found):
            self.notes.append(f"In {name!r}, took years of two digits to be from 1950 to 2049.")
        if (meant := str(dates[0]).removesuffix(" 00:00:00")) != found[0].string:
            self.notes.append(f"In {name!r}, read {found[0].string!r} as {meant}, and so on.")
        return dates.to_numpy()

    def _labels(self, name: str, text: Text) -> tuple[set[str], Any] | None:
        """Merge labels that differ only in case, spacing or a full stop. The commonest wins."""
        words, nothing = text.words, NEVER_LABELS.union(self.missing)
        # One pass over all the spellings at once is far quicker than one for each.
        spaced = _plain(text.joined)
        if "  " in spaced or not spaced.replace("\0", "").isprintable():  # a tab is not printable
            spaced = " ".join(spaced.split())
        spaced = spaced.replace(" \0", "\0").replace("\0 ", "\0")
        kinds = re.sub(r"\.(?<=\w\w\.)(?=\0|$)", "", spaced.casefold()).split("\0")
        if spaced == text.joined and len(set(kinds)) == len(words) and nothing.isdisjoint(words):
            return None
        tidy, counts = [*map(trimmed, words)], Counter[str]()
        for word, count in zip(tidy, np.bincount(text.codes + 1)[1:].tolist(), strict=True):
            counts[word] += count
        worst_first = sorted(
            zip(kinds, tidy, strict=True),
            key=lambda p: (-counts[w := p[1]], w != _plain(w), len(w), w.isupper(), w),
            reverse=True,
        )
        best = dict(worst_first)
        read = {w: best[k] for w, t, k in zip(words, tidy, kinds, strict=True) if t not in nothing}
        if changed := [word for word in read if read[word] != word]:
            shown = ", ".join(f"{listed([word])} as {listed([read[word]])}" for word in changed[:4])
            more = f" and tidied {len(changed) - 4:,} more" if len(changed) > 4 else ""
            self.notes.append(f"In {name!r}, read {shown}{more}.")
        return set(words) - set(read), pd.array([*read.values()], dtype="str")


def _looks_iso(text: Text) -> bool:
    """Is every word like 2024-03-14, with perhaps a time but no zone? pandas reads those fast."""
    if not ISO_DAY.match(text.joined):
        return False
    marks = text.joined.encode().translate(None, b"0123456789 T:.")
    return marks == b"\0".join([b"--"] * len(text.words))


def _spread(meanings: Any, places: np.ndarray) -> Any:
    """Give each row its meaning. Beside gaps, true, false and huge numbers must not be floats."""
    kind = meanings.dtype.kind
    if places.min() < 0 and (kind == "b" or kind == "i" and np.abs(meanings).max() > 2**53):
        meanings = pd.array(meanings)
    return pd.api.extensions.take(meanings, places, allow_fill=True)
