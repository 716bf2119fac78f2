from puzzlemill.contract.diagnostics import log_info
from puzzlemill.contract.metadata import table_metadata
from puzzlemill.steps.step import Output, Step
from puzzlemill.words.credits import list_credits, list_packages
from puzzlemill.words.dictionary import build_dictionary
from puzzlemill.words.schemas import DICTIONARY
from puzzlemill.words.settings import DictionarySettings


class BuildDictionary(Step):
    words: Output
    dictionary: DictionarySettings

    def packages(self) -> list[str]:
        return list_packages(self.dictionary)

    def run(self) -> None:
        built = build_dictionary(self.dictionary)
        for notice in built.notices:
            log_info("word-count", notice)
        DICTIONARY.write(built.frame, self.words, table_metadata(list_credits(self.dictionary)))
