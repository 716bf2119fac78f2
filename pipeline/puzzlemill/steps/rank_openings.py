from puzzlemill.steps.game_words import todays_game
from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.wordle.game import lay_out
from puzzlemill.wordle.openers.openings import rank_openings
from puzzlemill.wordle.schemas import OPENERS_GREEDY, OPENINGS
from puzzlemill.wordle.settings import OpeningsSettings


class RankOpenings(Step):
    words: Input
    answers: Input
    entropy: Input
    ranking: Output
    openings: OpeningsSettings

    def run(self) -> None:
        game, wanted = todays_game(self.words, self.answers), self.openings
        layout = lay_out(game, OPENERS_GREEDY.read(self.entropy)["word"].to_list())
        ranking = rank_openings(layout, wanted.words, wanted.top, wanted.breadth, self.threads, self.progress)
        OPENINGS.write(ranking, self.ranking, self.metadata)
