from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.wordle.matrix import feedback_blocks
from puzzlemill.wordle.matrix_file import write_matrix
from puzzlemill.wordle.schemas import WORDS
from puzzlemill.words.schemas import read_alphabet


class BuildMatrix(Step):
    words: Input
    feedback: Output

    def run(self) -> None:
        words, alphabet = WORDS.read(self.words), read_alphabet(self.words)
        guesses, answers = words["word"].to_list(), words.filter("is_answer")["word"].to_list()
        blocks = feedback_blocks(guesses, answers, alphabet=alphabet, progress=self.progress)
        with self.feedback.open("wb") as file:
            write_matrix(file, guesses, len(answers), blocks, self.metadata, alphabet)
