from puzzlemill.steps.step import Input, Inputs, Output, Step
from puzzlemill.wordle.reviews.schemas import LOGGED, PLAYED_GAMES, PLAYERS, REVIEWED_PLAYS, REVIEWS
from puzzlemill.wordle.reviews.tables import tabulate


class TabulateReviews(Step):
    logged: Input
    reviewed: Inputs = ()
    turns: Output
    games: Output
    players: Output
    max_guesses: int

    def run(self) -> None:
        log = tabulate(LOGGED.read(self.logged), REVIEWED_PLAYS.read(*self.reviewed), self.max_guesses)
        REVIEWS.write(log.turns, self.turns, self.metadata)
        PLAYED_GAMES.write(log.games, self.games, self.metadata)
        PLAYERS.write(log.players, self.players, self.metadata)
