from puzzlemill.contract.diagnostics import log_info, log_warning, log_warnings
from puzzlemill.contract.settings import ConfigPath
from puzzlemill.letterboxed.archives.files import read_archive
from puzzlemill.letterboxed.learning import learn, overrule, read_vocabulary
from puzzlemill.letterboxed.schemas import VOCABULARY
from puzzlemill.letterboxed.settings import ReadingSettings
from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.words.alphabet import plain_letters
from puzzlemill.words.credits import list_packages
from puzzlemill.words.frequency import Frequencies
from puzzlemill.words.settings import DictionarySettings, Source, SpellingSettings
from puzzlemill.words.sources.word_list import listed_words


class LearnWords(Step):
    dictionary: Input
    vocabulary: Output
    learn_from: list[ConfigPath]
    reading: ReadingSettings
    spelling: SpellingSettings
    allow: list[Source]
    block: list[Source]

    def packages(self) -> list[str]:
        lists = DictionarySettings(sources=[*self.allow, *self.block, Source(words=[])])
        return list_packages(lists)

    def run(self) -> None:
        spelling, before = self.spelling.spelling(), read_vocabulary(self.dictionary)
        zipfs = Frequencies(spelling).zipfs
        archive = read_archive(self.learn_from, spelling, self.reading)
        puzzles = [puzzle for puzzle in archive if puzzle.error or puzzle.words or puzzle.official]
        log_warnings("invalid-puzzle", [f"learn_from: {puzzle.error}" for puzzle in puzzles if puzzle.error])
        if self.learn_from and not any(puzzle.words or puzzle.official for puzzle in puzzles):
            log_warning("nothing-learned", "no puzzle of learn_from has a word list or a solution")
        learned = learn(before, puzzles, zipfs)
        if self.learn_from:
            new, refused = (
                len(learned.join(before, "word", "anti")),
                len(before.join(learned, "word", "anti")),
            )
            log_info("words-learned", f"learned {new:,} new words, and that the game refuses {refused:,}")
        allowed, blocked = (
            {plain_letters(word) for source in sources for word in listed_words(source, spelling)}
            for sources in (self.allow, self.block)
        )
        VOCABULARY.write(overrule(learned, allowed, blocked, zipfs), self.vocabulary, self.metadata)
