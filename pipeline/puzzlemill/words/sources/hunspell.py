"""The words of a Hunspell dictionary: its stems with their affixes or, without the affix file, its stems."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

lazy from spylls.hunspell import readers
lazy from spylls.hunspell.readers.file_reader import BaseReader

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.document import Document
from puzzlemill.reading.files import decompress, get_suffix, read_bytes
from puzzlemill.reading.text import decode_text, iter_content_lines

_FLAGGED = re.compile(r"^[^\s/,;|\d]+/[^\s/]*[A-Z\d]", re.MULTILINE)
_STEM_ENDS = re.compile(r"/|\t| \w\w:")


def stems_in(document: Document) -> list[str]:
    """Nothing unless it shows two of a Hunspell file's signs: its name, a count on top, and flags."""
    lines = (line.strip() for _, line in iter_content_lines(document.text) if not line.startswith("\t"))
    first, start = next(lines, ""), document.text[:100_000]
    is_flagged = 20 * len(_FLAGGED.findall(start)) > start.count("\n")
    if document.pattern or sum((get_suffix(document.name) == ".dic", first.isdigit(), is_flagged)) < 2:
        return []
    return [_STEM_ENDS.split(line)[0].strip() for line in chain([] if first.isdigit() else [first], lines)]


class Hunspell:
    def __init__(self, stems: Path, affixes: Path, encoding: str | None = None) -> None:
        class Decoded(BaseReader):  # type: ignore[misc]
            def reset_encoding(self, _: str) -> None:
                pass

        self._name = stems
        stem_data, affix_data = (decompress(read_bytes(path), path) for path in (stems, affixes))
        stated = re.search(rb"^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?(\S+)", affix_data, re.MULTILINE)
        encoding = encoding or (stated[1].decode("latin-1") if stated else "iso8859-1")
        try:
            stem_text = decode_text(stem_data, stems, encoding=encoding)
            affix_text = decode_text(affix_data, affixes, encoding=encoding)
            self._aff, context = readers.read_aff(Decoded(io.StringIO(affix_text)))
            self._dic = readers.read_dic(Decoded(io.StringIO(stem_text)), aff=self._aff, context=context)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, re.error, StopIteration) as error:
            raise InputError(f"{affixes} is not an affix file that fits {stems.name} ({error})") from error

    def _suffixed(self, stem: str, flags: set[str]) -> Iterator[tuple[str, tuple[Any, ...]]]:
        """A suffix may carry flags of its own, and so allow a second one."""
        yield stem, ()
        for form, first in self._with_one_suffix(stem, flags):
            yield form, (first,)
            if first.flags:
                for longer, second in self._with_one_suffix(form, first.flags):
                    yield longer, (first, second)

    def _with_one_suffix(self, stem: str, flags: set[str]) -> list[tuple[str, Any]]:
        return [
            (stem.removesuffix(suffix.strip) + suffix.add, suffix)
            for flag in flags
            for suffix in self._aff.SFX.get(flag, ())
            if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem)
        ]

    def _prefixes(self, stem: str, flags: set[str]) -> list[Any]:
        return [
            prefix
            for flag in flags
            for prefix in self._aff.PFX.get(flag, ())
            if stem.startswith(prefix.strip) and prefix.cond_regexp.search(stem)
        ]

    def _affixed(self, stem: str, flags: set[str]) -> Iterator[tuple[str, tuple[Any, ...]]]:
        """Each form of a stem, with the affixes that make it."""
        prefixes = self._prefixes(stem, flags)
        for form, suffixes in self._suffixed(stem, flags):
            yield form, suffixes
            invited = [p for suffix in suffixes if suffix.flags for p in self._prefixes(stem, suffix.flags)]
            for prefix in prefixes + invited:
                if not suffixes or (prefix.crossproduct and all(s.crossproduct for s in suffixes)):
                    yield prefix.add + form.removeprefix(prefix.strip), (prefix, *suffixes)
        for prefix in prefixes:
            for form, suffix in self._with_one_suffix(stem, prefix.flags):
                if prefix.crossproduct and suffix.crossproduct:
                    yield prefix.add + form.removeprefix(prefix.strip), (prefix, suffix)

    def _stands_alone(self, flags: set[str], affixes: tuple[Any, ...]) -> bool:
        aff = self._aff
        if not affixes:
            return aff.NEEDAFFIX not in flags
        marks = [affix.flags for affix in affixes]
        return not any(marks) or not (
            any(aff.ONLYINCOMPOUND in mark or aff.FORBIDDENWORD in mark for mark in marks)
            or all(aff.NEEDAFFIX in mark for mark in marks)
            or sum(aff.CIRCUMFIX in mark for mark in marks) == 1
        )

    def forms(self, polite: bool = False, is_unwanted: Callable[[str], object] | None = None) -> list[str]:
        """Those that are words by themselves. `polite` leaves out what is marked as not to be suggested."""
        aff, forms, forbidden = self._aff, set(), set()
        unusable = {aff.ONLYINCOMPOUND, aff.FORBIDDENWORD, *([aff.NOSUGGEST] if polite else [])}
        for entry in self._dic.words:
            if aff.FORBIDDENWORD in entry.flags:
                forbidden.add(entry.stem)
            if entry.flags & unusable or (is_unwanted and is_unwanted(entry.stem)):
                continue
            for form, affixes in self._affixed(entry.stem, entry.flags):
                if self._stands_alone(entry.flags, affixes):
                    forms.add(form)
            limits.LIST_ENTRIES.check(len(forms), self._name)
        return sorted(forms - forbidden)
