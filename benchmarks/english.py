"""The `english` dictionary as different machines would build it."""

from puzzlemill.config.loading import default_config
from puzzlemill.words.settings import DictionarySettings, Source


def english_with(*system_lists: str) -> DictionarySettings:
    """Its packaged sources, and these of Debian's lists, which must be installed."""
    packaged = [source for source in default_config().dictionaries["english"].sources if not source.file]
    return DictionarySettings(sources=[*packaged, *debian_lists(*system_lists)])


def debian_lists(*suffixes: str) -> list[Source]:
    return [
        Source.model_validate({"file": f"/usr/share/dict/american-english{suffix}"}) for suffix in suffixes
    ]
