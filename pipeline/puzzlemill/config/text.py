"""YAML in which words stay words. `wordle_helper` starts here, so nothing heavy is imported."""

import re
from typing import Any

import yaml

from puzzlemill.contract.errors import InputError


def _check_keys(keys: list[yaml.Node]) -> None:
    seen = set()
    for key in keys:
        if str(key.value) in seen and key.value != "<<":
            raise yaml.MarkedYAMLError(
                problem=f"the key {key.value!r} appears twice", problem_mark=key.start_mark
            )
        seen.add(str(key.value))


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Scalars are text, which the models convert: FALSE is a legal opener and `no` is a language."""

    yaml_implicit_resolvers: dict[str, Any] = {}  # noqa: RUF012

    def construct_document(self, node: yaml.Node) -> Any:
        """Nodes are looked at as they were written: merging adds keys to them, which may be overridden."""
        unseen, seen = [node], set()
        while unseen:
            if (inner := unseen.pop()) not in seen and isinstance(inner, yaml.CollectionNode):
                seen.add(inner)
                is_mapping = isinstance(inner, yaml.MappingNode)
                words = [key for key, _ in inner.value] if is_mapping else inner.value
                if is_mapping:
                    _check_keys(words)
                for word in words:
                    # As a key or in a list, NULL is a word too.
                    if word.value == "null":
                        word.tag = "tag:yaml.org,2002:str"
                unseen += [value for _, value in inner.value] if is_mapping else words
        return super().construct_document(node)


_Loader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile(r"^(?:~|null|)$"), ["~", "n", ""])
_Loader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile(r"^<<$"), ["<"])


def read_yaml(text: str | bytes, where: object) -> Any:
    try:
        return yaml.load(text, _Loader) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{where}, line {line}: {error.problem}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{where}: {str(error).splitlines()[0]}") from None
